import { sql } from "drizzle-orm";
import { indexEntry } from "../../matching/keys.ts";
import type { IndexedProblem } from "../../model/search/document.ts";
import type { Db } from "../engine/sql.ts";
import { jsonBatches, rows, textArray } from "../engine/sql.ts";

interface SignatureRow {
  problem_id: string;
  text: string;
  keys: number[];
  text_key: number | null;
  words_key: number | null;
}

const identity = (row: SignatureRow): string =>
  `${row.problem_id} ${row.keys} ${row.text_key} ${row.words_key} ${row.text}`;

/** A problem stands once among the twins of a signature, however many of its own are alike. */
function rowsOf({ id, signatures }: IndexedProblem): (SignatureRow & { size: number })[] {
  const taken = new Set<number>();
  function once(key: number | undefined): number | null {
    if (key === undefined || taken.has(key)) return null;
    taken.add(key);
    return key;
  }
  return signatures.map((text) => {
    const { keys, size, textKey, wordsKey } = indexEntry(text);
    return { problem_id: id, text, keys, size, text_key: once(textKey), words_key: once(wordsKey) };
  });
}

/** Brings the signatures of `ids` in line with those of them that are `listed`. A row that is right already stays. */
export async function indexSignatures(tx: Db, ids: string[], listed: IndexedProblem[]): Promise<void> {
  const stored = await rows<SignatureRow & { id: number }>(
    tx,
    sql`select id, problem_id, text, to_json(keys) as keys, text_key::float8, words_key::float8
      from signatures where problem_id = any(${textArray(ids)})`,
  );
  const wanted = listed.flatMap(rowsOf);
  const [storedSet, wantedSet] = [new Set(stored.map(identity)), new Set(wanted.map(identity))];

  const gone = stored.filter((row) => !wantedSet.has(identity(row))).map(({ id }) => id);
  if (gone.length > 0) {
    await tx.execute(sql`
      with gone as (delete from signatures where id = any(${sql.param(gone)}::int[]) returning id, keys, size)
      delete from signature_keys where ctid = any(array(
        select (select ctid from signature_keys where key = k and size = gone.size and signature_id = gone.id)
        from gone, unnest(keys) k))`);
  }
  for (const batch of jsonBatches(wanted.filter((row) => !storedSet.has(identity(row))))) {
    await tx.execute(sql`
      with added as (
        insert into signatures (problem_id, text, keys, size, text_key, words_key, merit, position)
        select problem_id, text, keys, size, text_key, words_key, r.merit, r.position
        from json_populate_recordset(null::signatures, ${batch}) s,
          lateral (select merit, position from records where id = s.problem_id limit 1) r
        returning id, keys, size)
      insert into signature_keys (key, signature_id, size) select unnest(keys), id, size from added`);
  }
}
