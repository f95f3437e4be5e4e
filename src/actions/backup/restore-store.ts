import { type Bytes, readExport } from "../../formats/backup/export-file.ts";
import type { Actor } from "../../model/access/access.ts";
import { Refusal } from "../../model/errors.ts";
import { finishRestore, isDumpedTable, isEmpty, restoreRows } from "../../store/backup/dump.ts";
import { isDataError } from "../../store/engine/errors.ts";
import type { Db } from "../../store/engine/sql.ts";
import { transact } from "../../store/write/journal.ts";
import type { Services } from "../services.ts";

const ROWS_AT_ONCE = 200;

async function restoreAll(tx: Db, bytes: Bytes): Promise<number> {
  const reader = readExport(bytes);
  let batch: { table: string; rows: object[] } | undefined;
  for (let count = 0; ; count += 1) {
    const { done, value } = await reader.next();
    if (batch && (done || value.table !== batch.table || batch.rows.length === ROWS_AT_ONCE)) {
      await restoreRows(tx, batch.table, batch.rows);
      batch = undefined;
    }
    if (done) {
      await finishRestore(tx, value);
      return count;
    }
    if (!isDumpedTable(value.table)) throw new Refusal("invalid_export", `Row ${count + 1} belongs to no known table.`);
    batch ??= { table: value.table, rows: [] };
    batch.rows.push(value.row);
  }
}

/** One transaction: a file that turns out to be cut short or damaged leaves the store empty. */
export async function restoreStore(services: Services, actor: Actor, bytes: Bytes): Promise<{ rows: number }> {
  if (actor.token_id) {
    throw new Refusal("local_only", "A store that holds a token is not empty, so a restore needs direct access.");
  }
  const { value: rows } = await transact(services.store, services.clock, async ({ tx }) => {
    if (!(await isEmpty(tx))) throw new Refusal("store_not_empty", "The store is not empty, and nothing was changed.");
    return restoreAll(tx, bytes).catch((error: unknown) => {
      throw isDataError(error)
        ? new Refusal("invalid_export", "The rows do not fit together: the file was changed.")
        : error;
    });
  });
  services.committed("all");
  return { rows };
}
