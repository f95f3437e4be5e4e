import { setImmediate } from "node:timers/promises";
import { pacerOf } from "../../matching/pacer.ts";
import { authorOf } from "../../model/access/access.ts";
import { Refusal } from "../../model/errors.ts";
import { digest, stringsIn } from "../../model/json.ts";
import { applyChanges } from "../../model/records/apply-changes.ts";
import type { Content } from "../../model/records/content.ts";
import {
  comparableText,
  pieceFingerprint,
  piecesOf,
  specificTexts,
  wholeFingerprints,
} from "../../model/records/fingerprints.ts";
import type { RecordState } from "../../model/records/stored.ts";
import { rebuildEvidence } from "../../store/derived/parts.ts";
import { reindex } from "../../store/derived/reindex.ts";
import type { Db } from "../../store/engine/sql.ts";
import { eventsOfRevision } from "../../store/records/event-texts.ts";
import { loadRevision } from "../../store/records/load.ts";
import {
  eraseProposals,
  eraseRevision,
  eraseSharedSignatures,
  oldRevisionsOfSolutions,
  proposalsAbout,
} from "../../store/records/suppression.ts";
import { publish } from "../records/publish.ts";
import type { Write } from "../write/commit-write.ts";
import { logChange } from "../write/log-change.ts";
import { requireRecord, requireRevision } from "../write/require-record.ts";
import type { Erasure } from "./erasure.ts";

const QUOTING_PROPOSAL = "It repeats, or is based on, a revision that was suppressed.";

/** Nobody can revise a merged duplicate, so an empty revision is put after its last one. */
async function emptyDuplicate(write: Write, record: RecordState, survivor: string, last: Content): Promise<void> {
  const { id, kind, current_revision } = record;
  const content = applyChanges(kind, undefined, { title: "A merged duplicate" }, authorOf(write.actor));
  const previous = { content: last, hasOutcomes: false };
  const plan = { id, kind, problemId: null, revision: current_revision + 1, content, previous, publicSafe: true };
  await publish(write, [plan], { summary: undefined, submittedBy: write.actor.operator_id, byImport: false });
  await reindex(write.tx, [survivor]);
}

/** What the revision before it or the current one also holds is still public. */
async function publicNeighbours(db: Db, record: RecordState, revision: number): Promise<Content[]> {
  const contents: Content[] = [];
  for (const number of [revision - 1, record.current_revision].filter((other) => other !== revision)) {
    const other = (await loadRevision(db, record.id, number))?.revision;
    if (other && !other.suppressed) contents.push(other.content);
  }
  return contents;
}

const inheritable = ({ product, sources }: Pick<Content, "product" | "sources">): string[] =>
  [...(product ? [product] : []), ...sources].map((part) => digest(part));

/** The record and the revision are read again, since either may have changed while the lock was awaited. */
async function eraseUnderLock(write: Write, id: string, revision: number, reason: string): Promise<void> {
  const { tx } = write;
  const record = await requireRecord(tx, id);
  const { content } = (await requireRevision(tx, record, revision)).revision;
  if (revision === record.current_revision && record.merged_into)
    await emptyDuplicate(write, record, record.merged_into, content);
  logChange(write, record, "suppressed", { revision, summary: reason });
  await write.journal.flush();
  await eraseRevision(tx, id, revision, write.now);
  if (record.kind === "solution") await rebuildEvidence(tx, [id]);
  else await eraseSharedSignatures(tx, id);
}

export async function revisionErasure(db: Db, record: RecordState, revision: number, reason: string): Promise<Erasure> {
  const { id } = record;
  const { content } = (await requireRevision(db, record, revision)).revision;
  if (revision === record.current_revision && !record.merged_into)
    throw new Refusal("current_revision", `Revision ${revision} is the current one of ${id}.`);
  const neighbours = await publicNeighbours(db, record, revision);
  const own = (partsOf: (content: Content) => string[]): Set<string> => {
    const kept = new Set(neighbours.flatMap(partsOf));
    return new Set(partsOf(content).filter((part) => !kept.has(part)));
  };

  const pieces = own((one) => piecesOf(one).map(comparableText));
  const hashes = [...own(wholeFingerprints)];
  const pacer = pacerOf(setImmediate);
  for (const piece of pieces) {
    hashes.push(pieceFingerprint(id, piece));
    if (pacer.due()) await pacer.pause();
  }
  // One that was based on this revision may quote it, and can no longer be approved in any case.
  const quoting = (await proposalsAbout(db, record, content.title)).flatMap((proposal) => {
    const { target, input } = proposal;
    const isBased = target === id && input?.base_revision === revision;
    const texts = [...stringsIn(input), ...specificTexts(input)];
    return isBased || texts.some((text) => pieces.has(comparableText(text))) ? proposal.id : [];
  });

  // Solutions take their product and sources from their problem, so their old revisions may hold copies.
  const handedDown = own(inheritable);
  const heirs: Erasure[] = [];
  for (const old of handedDown.size > 0 ? await oldRevisionsOfSolutions(db, id) : []) {
    if (inheritable(old).some((part) => handedDown.has(part)))
      heirs.push(await revisionErasure(db, await requireRecord(db, old.id), old.revision, reason));
  }

  const events = await eventsOfRevision(db, id, revision);
  const body = comparableText(content.body);
  // A body of several lines also holds some that stay public, and its own are among the pieces.
  const texts = [...pieces].filter((piece) => piece !== body || !content.body.includes("\n"));
  return {
    texts: [...texts, ...heirs.flatMap((heir) => heir.texts)],
    hashes: [...hashes, ...heirs.flatMap((heir) => heir.hashes)],
    covers: [...quoting, ...events.map(({ number }) => String(number)), ...heirs.flatMap((heir) => heir.covers)],
    async apply(write) {
      await eraseUnderLock(write, id, revision, reason);
      await eraseProposals(write.tx, quoting, QUOTING_PROPOSAL, write.now);
      for (const heir of heirs) await heir.apply(write);
    },
  };
}
