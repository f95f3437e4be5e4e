import { OPERATIONS } from "../../api/operations.ts";
import { authorOf, CLAIMS, hasRole, requireRole } from "../../model/access/access.ts";
import { newId } from "../../model/ids.ts";
import { recordPath } from "../../model/records/addresses.ts";
import { DERIVED_KEYS } from "../../model/records/input.ts";
import type { Submission, Submitted } from "../../model/review/proposal.ts";
import { insertProposal } from "../../store/review/proposals.ts";
import type { Write, WriteResult } from "../write/commit-write.ts";
import { defineWrite } from "../write/define-write.ts";
import { duplicatesOf, type Planned, planSubmission } from "./plan-submission.ts";
import { publish } from "./publish.ts";
import { stateRelations } from "./relate.ts";

const SERVER_OWNED = [...CLAIMS, ...DERIVED_KEYS, "revision", "problem_id", "created_at", "revised_at", "updated_at"];

export async function publishPlanned(
  write: Write,
  planned: Planned[],
  summary: string | undefined,
  submittedBy: string,
): Promise<void> {
  await publish(write, planned, { summary, submittedBy, byImport: false });
  const statements = planned.flatMap(({ id, kind, revision, relations }) =>
    relations ? [{ record: { id, kind, current_revision: revision }, relations }] : [],
  );
  await stateRelations(write, statements);
}

/** An editor's submission is published. A contributor's passes the same checks, and then waits as a proposal. */
async function submit(write: Write, submission: Submission): Promise<WriteResult<Submitted>> {
  const { tx, actor, services } = write;
  const author = authorOf(actor);
  const planned = await planSubmission(tx, submission, author);
  const [main] = planned;
  const duplicates = await duplicatesOf(tx, services.origin, main);
  if (hasRole(actor, "editor")) {
    await publishPlanned(write, planned, submission.input.summary, actor.operator_id);
    const url = services.origin + recordPath(main);
    return { status: 201, reply: { state: "published", id: main.id, revision: main.revision, url, duplicates } };
  }
  const id = newId("prop");
  const made = {
    id,
    number: write.journal.nextNumber(),
    author,
    operator_id: actor.operator_id,
    created_at: write.now,
  };
  await insertProposal(tx, { ...submission, ...made, state: "pending" });
  const url = `${services.origin}/api/v1/proposals/${id}`;
  return { status: 202, reply: { state: "pending", id, url, duplicates }, effect: [{ event: "proposed", id }] };
}

export const submitProblem = defineWrite(OPERATIONS.submitProblem, {
  name: "problem",
  ignores: [...SERVER_OWNED, "status"],
  run: (write, input) => submit(write, { action: "problem", target: null, input }),
});

export const submitSolution = defineWrite(OPERATIONS.submitSolution, {
  name: "solution",
  ignores: [...SERVER_OWNED, "status"],
  run: (write, input, target) => submit(write, { action: "solution", target, input }),
});

export const submitRevision = defineWrite(OPERATIONS.submitRevision, {
  name: "revision",
  ignores: [...SERVER_OWNED, "id", "kind"],
  run(write, input, target) {
    if (input.keep_evidence) requireRole(write.actor, "editor");
    return submit(write, { action: "revision", target, input });
  },
});
