import { sql } from "drizzle-orm";
import { type Db, preparedRows, rows, textArray } from "../engine/sql.ts";

export async function suppressedAmong(db: Db, hashes: string[]): Promise<Set<string>> {
  if (hashes.length === 0) return new Set();
  const found = await rows<{ hash: string }>(
    db,
    sql`select hash from suppressed_hashes where hash = any(${textArray(hashes)})`,
  );
  return new Set(found.map(({ hash }) => hash));
}

const firstHash = preparedRows<{ hash: string }>(
  "first_suppressed_hash",
  sql`select hash from suppressed_hashes order by hash limit 1`,
);

export async function anySuppressed(db: Db): Promise<boolean> {
  return (await firstHash(db, {})).length > 0;
}

export async function rememberHashes(tx: Db, hashes: string[]): Promise<void> {
  await tx.execute(sql`insert into suppressed_hashes select unnest(${textArray(hashes)}) on conflict do nothing`);
}
