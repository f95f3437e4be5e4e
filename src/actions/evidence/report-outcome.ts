import { authorOf, CLAIMS } from "../../model/access/access.ts";
import { Refusal } from "../../model/errors.ts";
import { FeedbackInput, GivenFeedback, OutcomeInput, ReportedOutcome } from "../../model/evidence/evidence.ts";
import { shownFeedback, shownOutcome } from "../../model/evidence/items.ts";
import { normaliseEnvironment } from "../../model/evidence/support.ts";
import { newId } from "../../model/ids.ts";
import { fingerprintsWithin } from "../../model/records/fingerprints.ts";
import type { RecordState } from "../../model/records/stored.ts";
import { type FeedbackRow, findItem, insertFeedback, isOutcome } from "../../store/evidence/items.ts";
import { insertOutcome } from "../../store/evidence/outcomes.ts";
import { assertNeverSuppressed } from "../records/publish.ts";
import type { Write } from "../write/commit-write.ts";
import { defineWrite } from "../write/define-write.ts";
import { logChange } from "../write/log-change.ts";
import { requireLiveRecord, requireRevision } from "../write/require-record.ts";

type ItemColumns = Omit<FeedbackRow, "id" | "number" | "kind" | "url" | "reply_to">;

async function newItem(write: Write, record: RecordState, revision: number, note?: string): Promise<ItemColumns> {
  const { actor, tx } = write;
  if (revision !== record.current_revision) await requireRevision(tx, record, revision);
  await assertNeverSuppressed(tx, fingerprintsWithin(record.id, note));
  return {
    record_id: record.id,
    revision,
    note: note ?? null,
    author: authorOf(actor),
    operator_id: actor.operator_id,
    token_id: actor.token_id,
    created_at: write.now,
    review: actor.verified ? "approved" : "pending",
    suppressed_at: null,
  };
}

export const reportOutcome = defineWrite({
  name: "outcome",
  role: "contributor",
  input: OutcomeInput,
  reply: ReportedOutcome,
  ignores: CLAIMS,
  async run(write, { revision, result, environment, note }, id) {
    const solution = await requireLiveRecord(write.tx, id, "solution");
    const normal = normaliseEnvironment(environment);
    const outcome = {
      ...(await newItem(write, solution, revision, note)),
      id: newId("out"),
      number: logChange(write, solution, "outcome", { revision }),
      result,
      environment,
      normal_environment: normal.environment,
      environment_key: normal.key,
      version_key: normal.version,
      discounted: write.discounted,
    };
    await insertOutcome(write.tx, outcome);
    const { support } = (await requireRevision(write.tx, solution, revision)).revision;
    const shown = shownOutcome({ ...outcome, verified: write.actor.verified, blocked: false }, true);
    return { status: 201, reply: { ...shown, support }, effect: [{ event: "item", id: outcome.id }] };
  },
});

async function assertReplyFits(write: Write, recordId: string, kind: string, replyTo?: string): Promise<void> {
  const refuse = (detail: string): never => {
    throw new Refusal("invalid_input", `/reply_to: ${detail}`, [{ pointer: "/reply_to", detail }]);
  };
  if (kind !== "answer") return replyTo === undefined ? undefined : refuse("only an answer replies to something");
  const item =
    replyTo === undefined ? refuse("an answer needs the id of its question") : await findItem(write.tx, replyTo);
  if (!item || isOutcome(item) || item.kind !== "question" || item.review !== "approved")
    refuse("no public question has this id");
  if (item?.record_id !== recordId) refuse(`that question was asked on ${item?.record_id}`);
}

export const giveFeedback = defineWrite({
  name: "feedback",
  role: "contributor",
  input: FeedbackInput,
  reply: GivenFeedback,
  ignores: CLAIMS,
  async run(write, { revision, kind, note, url, reply_to }, id) {
    const record = await requireLiveRecord(write.tx, id);
    await assertReplyFits(write, id, kind, reply_to);
    const { verified } = write.actor;
    const item = {
      ...(await newItem(write, record, revision, note)),
      id: newId("fb"),
      number: verified ? logChange(write, record, "feedback", { revision }) : write.journal.nextNumber(),
      kind,
      url: url ?? null,
      reply_to: reply_to ?? null,
    };
    await insertFeedback(write.tx, item);
    const state = verified ? ("published" as const) : ("pending" as const);
    const reply = { ...shownFeedback({ ...item, verified, blocked: false }), state };
    return { status: verified ? 201 : 202, reply, effect: [{ event: "item", id: item.id }] };
  },
});
