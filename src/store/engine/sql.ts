import { getTableColumns, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { type PgDatabase, PgDialect, type PgQueryResultHKT, type PgTable } from "drizzle-orm/pg-core";
import type { JsonObject } from "../../model/json.ts";

/** A pool or a transaction. Inside a transaction use only its own handle: any other deadlocks on PGlite. */
export type Db = PgDatabase<PgQueryResultHKT>;

export interface Engine {
  kind: "postgres" | "embedded";
  db: Db;
  pool(): { connections: number; waiting: number };
  close(): Promise<void>;
}

const BATCH_BYTES = 2 * 1024 * 1024;

/** The two drivers wrap their rows differently. */
function unwrap<Row>(result: unknown): Row[] {
  return Array.isArray(result) ? result : (result as { rows: Row[] }).rows;
}

/** The rows of raw SQL. Cast bigints, which the two drivers read differently. */
export async function rows<Row>(db: Db, query: SQL): Promise<Row[]> {
  return unwrap(await db.execute(query));
}

/**
 * Like `rows` for SQL with placeholders, which is built once and planned once a connection. Send a list as JSON:
 * given an array, whose length it can see, Postgres plans every call afresh.
 */
export function preparedRows<Row>(name: string, query: SQL): (db: Db, values: JsonObject) => Promise<Row[]> {
  const built = new PgDialect().sqlToQuery(query);
  return async (db, values) => unwrap(await db._.session.prepareQuery(built, undefined, name, false).execute(values));
}

export function textArray(values: Iterable<string>): SQL {
  return sql`${sql.param([...values])}::text[]`;
}

/** Builds a prepared query once for each handle. */
export function prepared<Query>(build: (db: Db) => Query): (db: Db) => Query {
  const built = new WeakMap<Db, Query>();
  return (db) => {
    const query = built.get(db) ?? build(db);
    built.set(db, query);
    return query;
  };
}

/** Groups `values` in order, so that each group makes a statement of bounded size. */
export function* batchesOf<Value>(values: Iterable<Value>, sizeOf: (value: Value) => number): Generator<Value[]> {
  let batch: Value[] = [];
  let size = 0;
  for (const value of values) {
    batch.push(value);
    size += sizeOf(value);
    if (size < BATCH_BYTES) continue;
    yield batch;
    [batch, size] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** One at a time, so that only the batch being sent is held as text. */
function* serialized(values: readonly object[]): Generator<string> {
  for (const value of values) yield JSON.stringify(value);
}

/** `values` as JSON arrays of bounded size. One parameter costs far less than one for each column of each row. */
export function* jsonBatches(values: readonly object[]): Generator<SQL> {
  for (const batch of batchesOf(serialized(values), ({ length }) => length)) {
    yield sql`${`[${batch.join(",")}]`}::text::json`;
  }
}

/** For a statement that takes a batch. Planning it afresh would read the whole batch once more. */
export async function executePrepared(db: Db, statement: SQL): Promise<void> {
  await preparedRows("batch", statement)(db, {});
}

export async function insertColumns(
  db: Db,
  table: SQLWrapper,
  names: readonly string[],
  values: readonly object[],
): Promise<void> {
  const columns = sql.raw(names.map((name) => `"${name}"`).join(", "));
  for (const batch of jsonBatches(values)) {
    await executePrepared(
      db,
      sql`insert into ${table} (${columns}) select ${columns} from json_populate_recordset(null::${table}, ${batch})`,
    );
  }
}

/** Every row must have the keys of the first. Columns that it lacks get their defaults. */
export async function insertRows<Table extends PgTable>(
  db: Db,
  table: Table,
  values: readonly Table["$inferInsert"][],
): Promise<void> {
  const names = Object.keys(getTableColumns(table)).filter((name) => name in (values[0] ?? {}));
  await insertColumns(db, table, names, values);
}
