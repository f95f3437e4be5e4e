import { OPERATIONS } from "../../api/operations.ts";
import { authorOf } from "../../model/access/access.ts";
import { Refusal } from "../../model/errors.ts";
import { digest } from "../../model/json.ts";
import { applyChanges } from "../../model/records/apply-changes.ts";
import type { Content } from "../../model/records/content.ts";
import { fingerprintsWithin, noteFingerprint, revisionFingerprints } from "../../model/records/fingerprints.ts";
import type { RecordState, Revision } from "../../model/records/stored.ts";
import { rebuildEvidence } from "../../store/derived/parts.ts";
import { reindex } from "../../store/derived/reindex.ts";
import { findItem, isOutcome } from "../../store/evidence/items.ts";
import { recount } from "../../store/evidence/recount.ts";
import { loadRevision } from "../../store/records/load.ts";
import {
  eraseItem,
  eraseProposals,
  eraseRevision,
  oldRevisionsOfSolutions,
  proposalsAbout,
  rememberHashes,
} from "../../store/records/suppression.ts";
import { eraseEventQuotes } from "../../store/webhook/events.ts";
import type { Write } from "../write/commit-write.ts";
import { defineWrite } from "../write/define-write.ts";
import { logChange } from "../write/log-change.ts";
import { requireRecord, requireRevision } from "../write/require-record.ts";
import { publish } from "./publish.ts";
import { changed } from "./set-status.ts";

/** Nobody can revise a merged duplicate, so an empty revision is put after its last one. */
async function emptyDuplicate(write: Write, record: RecordState, survivor: string, last: Content): Promise<void> {
  const { id, kind, current_revision } = record;
  const content = applyChanges(kind, undefined, { title: "A merged duplicate" }, authorOf(write.actor));
  const previous = { content: last, hasOutcomes: false };
  const plan = { id, kind, problemId: null, revision: current_revision + 1, content, previous, publicSafe: true };
  await publish(write, [plan], { summary: undefined, submittedBy: write.actor.operator_id, byImport: false });
  await reindex(write.tx, [survivor]);
}

/** What the revision before it or the current one also holds is still public, so only the rest is its own. */
async function ownTo(
  { tx }: Write,
  record: RecordState,
  { number: revision, content }: Revision,
  partsOf: (content: Content) => string[],
): Promise<Set<string>> {
  const own = new Set(partsOf(content));
  for (const number of [revision - 1, record.current_revision].filter((other) => other !== revision)) {
    const other = (await loadRevision(tx, record.id, number))?.revision;
    if (other && !other.suppressed) for (const part of partsOf(other.content)) own.delete(part);
  }
  return own;
}

const inheritable = ({ product, sources }: Pick<Content, "product" | "sources">): string[] =>
  [...(product ? [product] : []), ...sources].map((part) => digest(part));

async function suppressRevision(write: Write, record: RecordState, revision: number, reason: string): Promise<void> {
  const { tx, now } = write;
  const erased = (await requireRevision(tx, record, revision)).revision;
  const { content } = erased;
  if (revision === record.current_revision) {
    if (!record.merged_into)
      throw new Refusal("current_revision", `Revision ${revision} is the current one of ${record.id}.`);
    await emptyDuplicate(write, record, record.merged_into, content);
  }
  const hashes = await ownTo(write, record, erased, (one) => revisionFingerprints(record.id, one));
  await rememberHashes(tx, [...hashes]);
  logChange(write, record, "suppressed", { revision, summary: reason });
  await write.journal.flush();
  await eraseRevision(tx, record.id, revision, now);
  if (record.kind === "solution") await rebuildEvidence(tx, [record.id]);
  // One that was based on this revision may quote it, and can no longer be approved in any case.
  const quoting = (await proposalsAbout(tx, record, content.title)).filter(
    ({ target, input }) =>
      (target === record.id && input?.base_revision === revision) ||
      fingerprintsWithin(record.id, input).some((hash) => hashes.has(hash)),
  );
  await eraseProposals(
    tx,
    quoting.map(({ id }) => id),
    now,
  );
  // Solutions take their product and sources from their problem, so their old revisions may hold copies.
  const handedDown = await ownTo(write, record, erased, inheritable);
  for (const old of await oldRevisionsOfSolutions(tx, record.id)) {
    if (inheritable(old).some((part) => handedDown.has(part)))
      await suppressRevision(write, await requireRecord(tx, old.id), old.revision, reason);
  }
}

/** A problem lists its solutions' items, so either address may be used for one. */
async function suppressItem(write: Write, record: RecordState, itemId: string, reason: string): Promise<void> {
  const item = await findItem(write.tx, itemId);
  const owner = item && (await requireRecord(write.tx, item.record_id));
  if (!item || !owner || (owner.id !== record.id && owner.problem_id !== record.id)) {
    throw new Refusal("not_found", `${record.id} has no outcome or feedback with this id.`);
  }
  if (item.suppressed_at) throw new Refusal("suppressed", `${item.id} was suppressed already.`);
  await rememberHashes(write.tx, item.note?.trim() ? [noteFingerprint(item.note)] : []);
  logChange(write, owner, "suppressed", { revision: item.revision, summary: reason, other: item.id });
  await eraseItem(write.tx, item, write.now);
  if (isOutcome(item)) await recount(write.tx, owner.id);
}

export const suppress = defineWrite(OPERATIONS.suppress, {
  name: "suppress",
  async run(write, { revision, item, reason }, id) {
    const record = await requireRecord(write.tx, id);
    if (revision !== undefined) await suppressRevision(write, record, revision, reason);
    if (item !== undefined) await suppressItem(write, record, item, reason);
    // Any event that has not been sent yet may quote the text.
    await eraseEventQuotes(write.tx);
    return changed(write, await requireRecord(write.tx, id));
  },
});
