import { setImmediate } from "node:timers/promises";
import { Refusal } from "../../model/errors.ts";
import { isObject } from "../../model/json.ts";
import { fingerprintsWithin } from "../../model/records/fingerprints.ts";
import { batchesOf, type Db } from "../../store/engine/sql.ts";
import { anySuppressed, suppressedAmong } from "../../store/records/suppressed-hashes.ts";
import type { Journal } from "../../store/write/journal.ts";

const HASHES_AT_ONCE = 2000;

/** Their values come from a fixed list, and nobody wrote them. */
const VOCABULARY = new Set(["kind", "result", "type", "direction", "role", "language"]);

/** Asked once a transaction, which many outcomes may share. */
const anyInTransaction = new WeakMap<Journal, boolean>();

async function assertNoneOf(db: Db, hashes: Iterable<string>): Promise<void> {
  for (const batch of batchesOf(hashes, () => 1, HASHES_AT_ONCE)) {
    if ((await suppressedAmong(db, batch)).size > 0)
      throw new Refusal("suppressed_text", "It holds text that was suppressed.");
    if (batch.length === HASHES_AT_ONCE) await setImmediate();
  }
}

/** Most stores have suppressed nothing, and then no hash is made. */
export async function assertNeverSuppressed(db: Db, hashes: Iterable<string>): Promise<void> {
  if (await anySuppressed(db)) await assertNoneOf(db, hashes);
}

/** Refuses erased text in any field of what is sent about the record `id`. */
export async function assertNoErasedText(journal: Journal, id: string, sent: unknown): Promise<void> {
  const isNeeded = anyInTransaction.get(journal) ?? (await anySuppressed(journal.tx));
  anyInTransaction.set(journal, isNeeded);
  if (!isNeeded) return;
  const written = isObject(sent)
    ? Object.entries(sent).flatMap(([key, value]) => (VOCABULARY.has(key) ? [] : [value]))
    : sent;
  await assertNoneOf(journal.tx, fingerprintsWithin(id, written));
}
