import { z } from "zod";
import { strictObject } from "../model/fields.ts";
import { PageQuery } from "../model/pagination.ts";
import { CopyList } from "../model/records/copies.ts";
import {
  AttentionList,
  PendingItems,
  Proposal,
  ProposalDetail,
  ProposalList,
  ProposalState,
  Summary,
} from "../model/review/proposal.ts";
import { NoInput, tagged, writeOperation } from "./operation.ts";

const DecidedItem = z.object({ id: z.string(), state: z.enum(["approved", "rejected"]) });

export const REVIEW_OPERATIONS = tagged("Review", {
  listProposals: {
    method: "get",
    path: "/api/v1/proposals",
    summary: "Proposals: all for an editor, else your own",
    role: "contributor",
    query: PageQuery.extend({ state: ProposalState.optional() }),
    reply: ProposalList,
  },
  getProposal: {
    method: "get",
    path: "/api/v1/proposals/{id}",
    summary: "A proposal, its changes and its decision",
    role: "contributor",
    reply: ProposalDetail,
  },
  approveProposal: writeOperation({
    path: "/api/v1/proposals/{id}/approve",
    summary: "Publish a proposal",
    role: "editor",
    body: strictObject({ reason: Summary.optional() }),
    reply: Proposal,
  }),
  rejectProposal: writeOperation({
    path: "/api/v1/proposals/{id}/reject",
    summary: "Reject a proposal, with a reason",
    role: "editor",
    body: strictObject({ reason: Summary.describe("Its author can read this.") }),
    reply: Proposal,
  }),
  suppressProposal: writeOperation({
    path: "/api/v1/proposals/{id}/suppress",
    summary: "Erase a proposal's text and the reason of its decision. One that waits is rejected",
    role: "admin",
    body: strictObject({ reason: Summary.describe("Its author can read this. Do not repeat the text in it.") }),
    reply: z.object({ id: z.string(), ...CopyList.shape }),
  }),
  listPendingItems: {
    method: "get",
    path: "/api/v1/items",
    summary: "Unverified outcomes and feedback that wait for review",
    role: "editor",
    query: PageQuery,
    reply: PendingItems,
  },
  approveItem: writeOperation({
    path: "/api/v1/items/{id}/approve",
    summary: "Make an unverified operator's text public",
    role: "editor",
    body: NoInput,
    reply: DecidedItem,
  }),
  rejectItem: writeOperation({
    path: "/api/v1/items/{id}/reject",
    summary: "Keep an unverified operator's text hidden",
    role: "editor",
    body: NoInput,
    reply: DecidedItem,
  }),
  listAttention: {
    method: "get",
    path: "/api/v1/attention",
    summary: "Records that need an editor",
    role: "editor",
    query: PageQuery,
    reply: AttentionList,
  },
});
