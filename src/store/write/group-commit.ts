import { Refusal } from "../../model/errors.ts";
import type { Store } from "../engine/sql.ts";
import { type Journal, transact } from "./journal.ts";

/** A group holds the write lock, so it is kept short. */
const MOST_MEMBERS = 32;

type Work = (journal: Journal) => Promise<unknown>;

interface Group {
  members: Work[];
  /** Each member's result, or its refusal. */
  committed: Promise<{ value: unknown[]; touched: string[] }>;
}

/** The group of each store that still waits for the lock. */
const waiting = new WeakMap<Store, Group>();

async function runMembers(journal: Journal, members: Work[]): Promise<unknown[]> {
  const results: unknown[] = [];
  for (const work of members) {
    const logged = journal.logged.length;
    const keepRefusal = (error: unknown): Refusal => {
      if (error instanceof Refusal && journal.logged.length === logged) return error;
      throw error;
    };
    results.push(await work(journal).catch(keepRefusal));
  }
  return results;
}

function openGroup(store: Store, clock: () => Date): Group {
  const members: Work[] = [];
  const close = (): boolean => waiting.get(store)?.members === members && waiting.delete(store);
  const committed = transact(store, clock, (journal) => {
    close();
    return runMembers(journal, members);
  }).finally(close);
  const group = { members, committed };
  waiting.set(store, group);
  return group;
}

/**
 * Like `transact`, but writes that wait together share one transaction: one lock, one refresh of the counts and one
 * flush to disk. Nothing is rolled back for one member alone, so `work` may refuse only before it logs or writes.
 */
export async function transactInGroup<Value>(
  store: Store,
  clock: () => Date,
  work: (journal: Journal) => Promise<Value>,
): Promise<{ value: Value; touched: string[] }> {
  const open = waiting.get(store);
  const group = open && open.members.length < MOST_MEMBERS ? open : openGroup(store, clock);
  const place = group.members.push(work) - 1;
  const { value: results, touched } = await group.committed;
  if (results[place] instanceof Refusal) throw results[place];
  return { value: results[place] as Value, touched };
}
