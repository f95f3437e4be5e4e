import { setImmediate } from "node:timers/promises";
import { pacerOf } from "../../matching/pacer.ts";
import { stringsIn } from "../../model/json.ts";
import { type Copy, CopyFinder, type CopyList, MOST_COPIES } from "../../model/records/copies.ts";
import type { Db } from "../../store/engine/sql.ts";
import { deleteMiss } from "../../store/insights/misses.ts";
import { readSentTexts } from "../../store/records/sent-texts.ts";
import { rememberHashes } from "../../store/records/suppressed-hashes.ts";
import { eraseEventQuotes } from "../../store/webhook/events.ts";
import type { Write } from "../write/commit-write.ts";

/** What a suppression will erase. It is worked out before the write lock is taken. */
export interface Erasure {
  /** Copies of these are looked for. */
  texts: string[];
  /** What is refused from now on. */
  hashes: string[];
  /** The ids and event numbers that `apply` erases, which are then no copies. */
  covers: string[];
  apply(write: Write): Promise<void>;
}

export interface PlannedErasure extends Erasure {
  copies: Copy[];
  /** The ids of the misses that repeat it. They are only counts, so they go without asking. */
  misses: string[];
}

/** A copy may quote only an innocent part of the text, so it is listed for the admin and not erased. */
export async function withCopies(db: Db, erasure: Erasure): Promise<PlannedErasure> {
  const pacer = pacerOf(setImmediate);
  const finder = new CopyFinder();
  for (const text of erasure.texts) {
    finder.add(text);
    if (pacer.due()) await pacer.pause();
  }
  const covered = new Set(erasure.covers);
  const planned: PlannedErasure = { ...erasure, copies: [], misses: [] };
  await readSentTexts(db, async (batch) => {
    for (const { type, id, record_id, held } of batch) {
      if (pacer.due()) await pacer.pause();
      if (covered.has(id) || !stringsIn(held).some((text) => finder.isCopy(text))) continue;
      if (type === "miss") planned.misses.push(id);
      else planned.copies.push({ type, id, record_id });
    }
  });
  return planned;
}

export async function erase(write: Write, { hashes, apply, copies, misses }: PlannedErasure): Promise<CopyList> {
  await rememberHashes(write.tx, hashes);
  await apply(write);
  for (const id of misses) await deleteMiss(write.tx, id);
  // Any event that has not been sent yet may quote the text.
  await eraseEventQuotes(write.tx);
  return { copies: copies.slice(0, MOST_COPIES), more_copies: Math.max(0, copies.length - MOST_COPIES) };
}
