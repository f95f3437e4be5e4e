import { z } from "zod";
import { approveItem, listPendingItems, rejectItem } from "../../actions/evidence/review-items.ts";
import { previewProposal } from "../../actions/records/preview.ts";
import { approveProposal, listProposals, readProposal, rejectProposal } from "../../actions/review/proposals.ts";
import { DEFAULT_PAGE_SIZE, PageNumber } from "../../model/pagination.ts";
import { proposalPage } from "../../pages/desk/proposal-page.tsx";
import { queuePage } from "../../pages/desk/queue-page.tsx";
import type { App, Ctx } from "../context.ts";
import { actorOfRequest, checkedId, queryOf } from "../request/input.ts";
import { fieldValue, replyOf, writingCaller } from "./form.ts";
import { editorForm, editorPage } from "./gate.ts";
import { deskOf, sendDone, sendPage } from "./reply.ts";

const QueuePages = z.object({ proposals_page: PageNumber, items_page: PageNumber });

const DECISIONS = [
  ["proposals/:id/approve", approveProposal, "approved"],
  ["proposals/:id/reject", rejectProposal, "rejected"],
  ["items/:id/approve", approveItem, "approved"],
  ["items/:id/reject", rejectItem, "rejected"],
] as const;

async function showQueue(c: Ctx): Promise<Response> {
  const { instance } = c.var;
  const pages = queryOf(c, QueuePages);
  const [proposals, items] = await Promise.all([
    listProposals(instance.services, actorOfRequest(c), {
      state: "pending",
      page: pages.proposals_page,
      limit: DEFAULT_PAGE_SIZE,
    }),
    listPendingItems(instance.services, { page: pages.items_page, limit: DEFAULT_PAGE_SIZE }),
  ]);
  return sendPage(c, queuePage(deskOf(c), proposals, items));
}

async function showProposal(c: Ctx): Promise<Response> {
  const proposal = await readProposal(c.var.instance.services, actorOfRequest(c), checkedId(c.req.param("id")));
  const preview =
    proposal.state === "pending" && !proposal.obstacle
      ? await previewProposal(c.var.instance.services, proposal)
      : undefined;
  return sendPage(c, proposalPage(deskOf(c), proposal, preview));
}

export function deskReviewRoutes(app: App): void {
  editorPage(app, "/desk", showQueue);
  editorPage(app, "/desk/proposals/:id", showProposal);
  for (const [path, action, done] of DECISIONS) {
    editorForm(app, `/desk/${path}`, async (c, form) => {
      const reason = fieldValue(form, "reason");
      const id = checkedId(c.req.param("id"));
      await replyOf<unknown>(
        action.perform(c.var.instance.services, writingCaller(c, form), id, reason ? { reason } : {}),
      );
      return sendDone(c, "/desk", done);
    });
  }
}
