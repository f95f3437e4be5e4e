import { FeedbackInput, GivenFeedback, OutcomeInput, ReportedOutcome } from "../model/evidence/evidence.ts";
import { CREATED, PUBLISHED_OR_WAITING, tagged, writeOperation } from "./operation.ts";

export const EVIDENCE_OPERATIONS = tagged("Evidence", {
  reportOutcome: writeOperation({
    path: "/api/v1/solutions/{id}/outcomes",
    summary: "Report how one revision of a solution worked",
    role: "contributor",
    body: OutcomeInput,
    reply: ReportedOutcome,
    statuses: CREATED,
  }),
  giveFeedback: writeOperation({
    path: "/api/v1/records/{id}/feedback",
    summary: "Give feedback, ask or answer",
    role: "contributor",
    body: FeedbackInput,
    reply: GivenFeedback,
    statuses: PUBLISHED_OR_WAITING,
  }),
});
