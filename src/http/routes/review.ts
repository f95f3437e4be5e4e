import { approveItem, listPendingItems, rejectItem } from "../../actions/evidence/review-items.ts";
import { listAttention } from "../../actions/review/attention.ts";
import { approveProposal, listProposals, readProposal, rejectProposal } from "../../actions/review/proposals.ts";
import { OPERATIONS } from "../../api/operations.ts";
import type { App } from "../context.ts";
import { actorOfRequest } from "../request/input.ts";
import { addRead, addWrites } from "./define-route.ts";

export function reviewRoutes(app: App): void {
  addRead(app, OPERATIONS.listProposals, (services, { c, query }) => listProposals(services, actorOfRequest(c), query));
  addRead(app, OPERATIONS.getProposal, (services, { c, id }) => readProposal(services, actorOfRequest(c), id));
  addRead(app, OPERATIONS.listPendingItems, (services, { query }) => listPendingItems(services, query));
  addRead(app, OPERATIONS.listAttention, (services, { query }) => listAttention(services, query));
  addWrites(app, approveProposal, rejectProposal, approveItem, rejectItem);
}
