import { JoinInput, join } from "../../actions/access/join.ts";
import { blockOperator, unblockOperator, verifyOperator } from "../../actions/access/operators.ts";
import { createToken, discountToken, revokeToken, rotateToken } from "../../actions/access/tokens.ts";
import { giveFeedback, reportOutcome } from "../../actions/evidence/report-outcome.ts";
import { approveItem, rejectItem } from "../../actions/evidence/review-items.ts";
import { merge } from "../../actions/records/merge.ts";
import { relate, unrelate } from "../../actions/records/relate.ts";
import { markReviewed, reopen, resolve, supersede, withdraw } from "../../actions/records/set-status.ts";
import { submitProblem, submitRevision, submitSolution } from "../../actions/records/submit.ts";
import { suppress } from "../../actions/records/suppress.ts";
import { approveProposal, rejectProposal } from "../../actions/review/proposals.ts";
import type { WriteAction } from "../../actions/write/define-write.ts";
import { IssuedToken } from "../../model/access/access.ts";
import type { App } from "../context.ts";
import { readJson } from "../request/input.ts";
import { json } from "../respond.ts";
import { addRoute, addWrite, asJson } from "./define-route.ts";

const CREATED = { 201: "Stored." };
const REVIEWED = { 201: "Published.", 202: "It waits for an editor, and is public nowhere." };

type Row = [path: string, summary: string, action: WriteAction, statuses?: Record<number, string>];

const WRITES: Record<string, Row[]> = {
  Evidence: [
    ["solutions/{id}/outcomes", "Report how one revision of a solution worked", reportOutcome, CREATED],
    ["records/{id}/feedback", "Give feedback, ask or answer", giveFeedback, REVIEWED],
  ],
  Writing: [
    ["problems", "Publish or propose a problem", submitProblem, REVIEWED],
    ["problems/{id}/solutions", "Publish or propose a solution", submitSolution, REVIEWED],
    ["records/{id}/revisions", "Publish or propose a revision", submitRevision, REVIEWED],
    ["records/{id}/relations", "Relate a record to another", relate],
    ["records/{id}/relations/remove", "Remove a relation", unrelate],
    ["records/{id}/reviewed", "Say that a record is still true today", markReviewed],
    ["records/{id}/resolve", "Mark a record as resolved", resolve],
    ["records/{id}/supersede", "Name a record's successor", supersede],
    ["records/{id}/withdraw", "Take a record out of lookup, search and lists", withdraw],
    ["records/{id}/reopen", "Set a record's status back to open", reopen],
    ["records/{id}/merge", "Merge a duplicate problem into another", merge],
    ["records/{id}/suppress", "Erase the text of a revision, an outcome or feedback", suppress],
  ],
  Review: [
    ["proposals/{id}/approve", "Publish a proposal", approveProposal],
    ["proposals/{id}/reject", "Reject a proposal, with a reason", rejectProposal],
    ["items/{id}/approve", "Make an unverified operator's text public", approveItem],
    ["items/{id}/reject", "Keep an unverified operator's text hidden", rejectItem],
  ],
  Access: [
    ["tokens", "Make a token for a verified operator", createToken, CREATED],
    ["tokens/{id}/rotate", "Replace your token or, as an admin, any", rotateToken, CREATED],
    ["tokens/{id}/revoke", "Revoke your token or, as an admin, any", revokeToken],
    ["tokens/{id}/discount", "Stop counting a token's outcomes from a given time", discountToken],
    ["operators/{id}/verify", "Verify an operator", verifyOperator],
    ["operators/{id}/block", "Refuse an operator's tokens and stop counting its outcomes", blockOperator],
    ["operators/{id}/unblock", "Undo a block", unblockOperator],
  ],
};

export function writeRoutes(app: App): void {
  for (const [tag, rows] of Object.entries(WRITES)) {
    for (const [path, summary, action, statuses] of rows)
      addWrite(app, { path: `/api/v1/${path}`, tag, summary, statuses }, action);
  }
  const route = {
    path: "/api/v1/join",
    tag: "Access",
    summary: "Get an unverified contributor's token, where joining is open",
  };
  addRoute(
    app,
    { ...route, method: "post", body: asJson(JoinInput), reply: asJson(IssuedToken), statuses: CREATED },
    async (c) => json(c, await join(c.var.instance.services, await readJson(c)), 201),
  );
}
