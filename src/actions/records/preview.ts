import { authorOf, requireRole } from "../../model/access/access.ts";
import { fieldChanges } from "../../model/records/field-changes.ts";
import type { PlannedChange, SubmissionPreview } from "../../model/records/preview.ts";
import type { RecordView } from "../../model/records/view.ts";
import type { Proposal, Submission } from "../../model/review/proposal.ts";
import { planProposal } from "../review/proposals.ts";
import type { Services } from "../services.ts";
import type { Caller } from "../write/commit-write.ts";
import { duplicatesOf, plannedWarnings, planSubmission } from "./plan-submission.ts";
import { forecastEvidence, plannedView } from "./planned-view.ts";
import type { RevisionPlan } from "./publish.ts";
import { SUBMIT } from "./submit.ts";

// A preview only reads. Even a transaction that is rolled back would leave its text in the database's files.

/** A submission whose input is not checked yet. `target` is "" for a new problem. */
export interface SentSubmission {
  action: Submission["action"];
  target: string;
  input: unknown;
}

export async function describeChange({ store, origin }: Services, plan: RevisionPlan): Promise<PlannedChange> {
  return {
    changes: plan.previous ? fieldChanges(plan.kind, plan.previous.content, plan.content) : [],
    duplicates: await duplicatesOf(store.db, origin, plan),
    warnings: plannedWarnings([plan]),
    evidence: await forecastEvidence(store.db, plan),
  };
}

/** Makes every check that publishing makes, and says what publishing would do. */
export async function previewSubmission(
  services: Services,
  caller: Caller,
  { action, target, input }: SentSubmission,
): Promise<SubmissionPreview> {
  const editor = requireRole(caller.actor, "editor");
  const { body, ignored } = await SUBMIT[action].check(services, caller, input);
  const planned = await planSubmission(
    services.store.db,
    { action, target, input: body } as Submission,
    authorOf(editor),
  );
  const [main, ...others] = planned;
  return {
    ...(await describeChange(services, main)),
    warnings: [...ignored, ...plannedWarnings(planned)],
    view: await plannedView(services, planned, editor),
    followers: others.filter(({ previous }) => previous).length,
  };
}

/** The record that approving a proposal would publish. A share that only adds wordings has none. */
export async function previewProposal(services: Services, proposal: Proposal): Promise<RecordView | undefined> {
  const [main, ...others] = (await planProposal(services.store.db, proposal)).records;
  const { operator_id, operator_name } = proposal.author;
  const by = { operator_id: String(operator_id), operator_name: String(operator_name) };
  return main && plannedView(services, [main, ...others], by);
}
