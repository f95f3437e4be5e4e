import { sql } from "drizzle-orm";
import { changes, storeState } from "../../../db/schema.ts";
import { Refusal } from "../../model/errors.ts";
import type { ChangeEvent } from "../../model/records/history.ts";
import { refreshRecords } from "../derived/record-counts.ts";
import { reindexProblemsOf } from "../derived/search-and-signatures.ts";
import type { Store } from "../engine/sql.ts";
import { type Db, insertRows } from "../engine/sql.ts";

const MOST_WAITING_WRITES = 256;
const LONGEST_WAIT_MS = 15_000;

export type NewChange = Omit<typeof changes.$inferSelect, "number" | "at">;

const EVIDENCE_EVENTS: ChangeEvent[] = ["outcome", "feedback", "recounted"];
const INDEXED_EVENTS: ChangeEvent[] = ["created", "revised", "withdrawn", "reopened", "merged", "absorbed"];

/** One write's transaction. Logging a change is what brings counts, indexes and caches up to date at its end. */
export class Journal {
  readonly logged: (typeof changes.$inferSelect)[] = [];
  private flushed = 0;

  constructor(
    readonly tx: Db,
    readonly now: string,
    private number: number,
  ) {}

  nextNumber(): number {
    this.number += 1;
    return this.number;
  }

  log(change: NewChange): number {
    const number = this.nextNumber();
    this.logged.push({ ...change, number, at: this.now });
    return number;
  }

  async flush(): Promise<void> {
    await insertRows(this.tx, changes, this.logged.slice(this.flushed));
    this.flushed = this.logged.length;
  }

  /** Returns the ids of the records that now show something else. */
  async finish(startedAt: number): Promise<string[]> {
    if (this.number === startedAt) return [];
    await this.flush();
    await this.tx.update(storeState).set({ change_number: this.number });
    const ids = (wanted: (event: ChangeEvent) => boolean): Set<string> =>
      new Set(this.logged.filter(({ event }) => wanted(event)).map((change) => change.record_id));
    await reindexProblemsOf(
      this.tx,
      ids((event) => INDEXED_EVENTS.includes(event)),
    );
    const touched = await refreshRecords(this.tx, {
      changed: ids(() => true),
      created: ids((event) => event === "created"),
      edited: ids((event) => !EVIDENCE_EVENTS.includes(event)),
      named: new Set(this.logged.flatMap(({ other }) => other ?? [])),
      generation: this.number,
      now: this.now,
    });
    return touched;
  }
}

/** Locks the counter until commit. With a sequence, a reader of the feed would miss a write that commits late. */
export async function lockCounter(tx: Db): Promise<number> {
  // A write can grow a table many times over, and a plan that scanned it while it was small would be kept.
  const plans = sql`set_config('enable_seqscan', 'off', true) || set_config('jit', 'off', true)`;
  const [state] = await tx.select({ number: storeState.change_number, plans }).from(storeState).for("update");
  if (!state) throw new Error("store_state has lost its row");
  return state.number;
}

/**
 * A node that vanishes in mid-write must not hold the counter for good, nor keep other writers from an answer.
 * Postgres does not count a half-sent statement as idle, so for that case it has to probe the connection.
 */
async function limitWaiting(tx: Db, queuedAt: number): Promise<void> {
  const left = Math.max(1, Math.round(queuedAt + LONGEST_WAIT_MS - performance.now()));
  await tx.execute(
    sql.raw(`select set_config('lock_timeout', '${left}', true),
      set_config('idle_in_transaction_session_timeout', '60s', true), set_config('tcp_user_timeout', '60s', true),
      set_config('tcp_keepalives_idle', '30', true), set_config('tcp_keepalives_interval', '10', true)`),
  );
}

export async function transact<Value>(
  store: Store,
  clock: () => Date,
  work: (journal: Journal) => Promise<Value>,
): Promise<{ value: Value; touched: string[] }> {
  if (store.writers.pendingCount >= MOST_WAITING_WRITES)
    throw new Refusal("overloaded", "Too many writes are waiting.");
  const queuedAt = performance.now();
  return store.writers(() =>
    store.db.transaction(async (tx) => {
      if (store.kind === "postgres") await limitWaiting(tx, queuedAt);
      const number = await lockCounter(tx);
      const journal = new Journal(tx, clock().toISOString(), number);
      const value = await work(journal);
      return { value, touched: await journal.finish(number) };
    }),
  );
}
