import { Refusal } from "../../model/errors.ts";
import { stringsIn } from "../../model/json.ts";
import { isVersionOrSystem, noteFingerprint, pieceFingerprint } from "../../model/records/fingerprints.ts";
import type { RecordState } from "../../model/records/stored.ts";
import type { Wording } from "../../model/share/share.ts";
import type { Db } from "../../store/engine/sql.ts";
import { findItem, type Item, isOutcome } from "../../store/evidence/items.ts";
import { recount } from "../../store/evidence/recount.ts";
import { loadRecords } from "../../store/records/load.ts";
import { eraseItem, eraseSharedSignatures, textsInUse } from "../../store/records/suppression.ts";
import { loadWordings } from "../../store/share/wordings.ts";
import { dropWording } from "../share/withdraw-shares.ts";
import { logChange } from "../write/log-change.ts";
import { requireRecord } from "../write/require-record.ts";
import type { Erasure } from "./erasure.ts";

function wordingErasure(problem: RecordState, { id, text }: Wording, reason: string): Erasure {
  return {
    texts: [text],
    hashes: [noteFingerprint(text)],
    covers: [id],
    async apply(write) {
      await dropWording(write, problem, id);
      logChange(write, problem, "suppressed", { summary: reason, other: id });
      await eraseSharedSignatures(write.tx, problem.id);
    },
  };
}

/** A link or an environment is erased with the note, and is often innocent. So what others use too is left out. */
async function ownDetails(db: Db, item: Item): Promise<string[]> {
  const sent = stringsIn(isOutcome(item) ? item.environment : item.url).filter(
    (text) => text.trim() && !isVersionOrSystem(text),
  );
  const inUse = await textsInUse(db, sent, item.operator_id);
  const inRecord = new Set(stringsIn((await loadRecords(db, [item.record_id])).get(item.record_id)?.revision.content));
  return sent.filter((text) => !inUse.has(text) && !inRecord.has(text));
}

/** A problem lists its solutions' items, so either address may be used for one. */
async function requireItem(db: Db, record: RecordState, id: string): Promise<{ item: Item; owner: RecordState }> {
  const item = await findItem(db, id);
  const owner = item && (await requireRecord(db, item.record_id));
  if (!item || !owner || ![owner.id, owner.problem_id, owner.merged_into].includes(record.id))
    throw new Refusal("not_found", `${record.id} has no outcome, feedback or wording with this id.`);
  if (item.suppressed_at) throw new Refusal("suppressed", `${item.id} was suppressed already.`);
  return { item, owner };
}

export async function itemErasure(db: Db, record: RecordState, id: string, reason: string): Promise<Erasure> {
  const wording = (await loadWordings(db, record.id)).find((one) => one.id === id);
  if (wording) return wordingErasure(record, wording, reason);
  const { item } = await requireItem(db, record, id);
  const notes = item.note?.trim() ? [item.note] : [];
  const details = await ownDetails(db, item);
  return {
    texts: [...notes, ...details],
    hashes: [...notes.map(noteFingerprint), ...details.map((text) => pieceFingerprint(item.record_id, text))],
    covers: [id],
    async apply(write) {
      const { owner } = await requireItem(write.tx, record, id);
      logChange(write, owner, "suppressed", { revision: item.revision, summary: reason, other: id });
      await eraseItem(write.tx, item, write.now);
      if (isOutcome(item)) await recount(write.tx, owner.id);
    },
  };
}
