import { sql } from "drizzle-orm";
import { signatureKeys } from "../../matching/keys.ts";
import type { IndexedProblem } from "../../model/records/search-text.ts";
import type { Db } from "../engine/sql.ts";
import { jsonBatches, rows, textArray } from "../engine/sql.ts";

/** Brings the signatures of `ids` in line with those of them that are `listed`. A row that is right already stays. */
export async function indexSignatures(tx: Db, ids: string[], listed: IndexedProblem[]): Promise<void> {
  const stored = await rows<{ id: number; problem_id: string; text: string; keys: number[] }>(
    tx,
    sql`select id, problem_id, text, to_json(keys) as keys from signatures where problem_id = any(${textArray(ids)})`,
  );
  const wanted = listed.flatMap(({ id, signatures }) =>
    signatures.map((text) => ({ problem_id: id, text, keys: signatureKeys(text) })),
  );
  const identity = ({ problem_id, text, keys }: (typeof wanted)[number]): string => `${problem_id} ${keys} ${text}`;
  const [storedSet, wantedSet] = [new Set(stored.map(identity)), new Set(wanted.map(identity))];

  const gone = stored.filter((row) => !wantedSet.has(identity(row))).map(({ id }) => id);
  if (gone.length > 0) {
    await tx.execute(sql`
      with gone as (delete from signatures where id = any(${sql.param(gone)}::int[]) returning id, keys)
      delete from signature_keys where ctid = any(array(
        select (select ctid from signature_keys where key = k and signature_id = gone.id) from gone, unnest(keys) k))`);
  }
  for (const batch of jsonBatches(wanted.filter((row) => !storedSet.has(identity(row))))) {
    await tx.execute(sql`
      with added as (
        insert into signatures (problem_id, text, keys)
        select problem_id, text, keys from json_populate_recordset(null::signatures, ${batch}) returning id, keys)
      insert into signature_keys select unnest(keys), id from added`);
  }
}
