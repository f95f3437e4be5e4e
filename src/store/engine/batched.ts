import DataLoader from "dataloader";
import { type Db, prepared } from "./sql.ts";

/** Enough to spread the cost of a query thin, and few enough that Node and Postgres work side by side. */
export const KEYS_A_QUERY = 12;

/** Makes the reads that arrive in one turn of the event loop share a query. `loadAll` answers in the keys' order. */
export function batched<Key, Value>(
  loadAll: (db: Db, keys: readonly Key[]) => Promise<Value[]>,
): (db: Db, key: Key) => Promise<Value> {
  const options = { cache: false, maxBatchSize: KEYS_A_QUERY, batchScheduleFn: setImmediate };
  const loaderFor = prepared((db) => new DataLoader((keys: readonly Key[]) => loadAll(db, keys), options));
  return (db, key) => loaderFor(db).load(key);
}
