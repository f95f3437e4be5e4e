import pLimit from "p-limit";
import { FIRST_PAGES } from "../../model/pagination.ts";
import type { RecordView } from "../../model/records/document.ts";
import { transact } from "../../store/write/journal.ts";
import { readView } from "../records/read.ts";
import type { Services } from "../services.ts";

class DryRunRollback<Value> extends Error {
  constructor(readonly value: Value) {
    super("rehearsal");
  }
}

/**
 * A dry run whose result can be read: `work` writes and reads through the services that it is given, inside one
 * transaction that is then rolled back. So a preview is made by the same code as the page that it stands for.
 */
export async function dryRun<Value>(services: Services, work: (trial: Services) => Promise<Value>): Promise<Value> {
  const { store, clock } = services;
  try {
    const { value } = await transact<never>(store, clock, async ({ tx }) => {
      const trial = { ...services, store: { ...store, db: tx, writers: pLimit(1) }, committed: () => undefined };
      throw new DryRunRollback(await work(trial));
    });
    return value;
  } catch (error) {
    if (error instanceof DryRunRollback) return error.value;
    throw error;
  }
}

/** A record of either kind, as its page first shows it. */
export function currentView(services: Services, id: string): Promise<RecordView> {
  return readView(services, { id, revision: undefined, paging: FIRST_PAGES, suffix: "" });
}
