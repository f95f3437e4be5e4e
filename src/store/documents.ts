import { sql } from "drizzle-orm";
import { documents } from "../../db/derived.ts";
import { FIRST_PAGES } from "../model/pagination.ts";
import { type Finished, finish } from "../render/finished.ts";
import { batched } from "./engine/batched.ts";
import { batchesOf, type Db, preparedRows, rows, textArray } from "./engine/sql.ts";
import { type Family, loadFamilies } from "./records/families.ts";
import { pageOfRelations } from "./records/relations.ts";

const PROBLEMS_AT_ONCE = 100;
const FIRST_PAGE = { page: 1, limit: FIRST_PAGES.limit };

async function rowOf(tx: Db, family: Family): Promise<typeof documents.$inferInsert> {
  const { id, has_relations } = family.record.state;
  const relations = has_relations ? await pageOfRelations(tx, id, FIRST_PAGE) : { total: 0, items: [] };
  const noEvidence = { outcomes: [], groups: [], feedback: [] };
  return { problem_id: id, ...finish({ ...family, ...noEvidence, relations, problemWithdrawn: false }) };
}

/**
 * Replaces the documents of records that now show something else. Only a problem without evidence gets one: those
 * are the long tail that no cache holds, and making one again at each report would slow every report.
 */
export async function finishDocuments(tx: Db, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const problems = await rows<{ id: string }>(
    tx,
    sql`
      with gone as (delete from documents where problem_id = any(${textArray(ids)}))
      select r.id from unnest(${textArray(ids)}) touched(id), lateral (select * from records where id = touched.id limit 1) r
      where kind = 'problem' and merged_into is null and outcome_count = 0 and feedback_count = 0`,
  );
  for (let start = 0; start < problems.length; start += PROBLEMS_AT_ONCE) {
    const asked = problems.slice(start, start + PROBLEMS_AT_ONCE).map(({ id }) => ({ id, page: FIRST_PAGE }));
    const finished = [];
    for (const family of await loadFamilies(tx, asked)) if (family) finished.push(await rowOf(tx, family));
    // Not `insertRows`, which would escape each JSON text a second time.
    for (const batch of batchesOf(finished, ({ text }) => text.length)) await tx.insert(documents).values(batch);
  }
}

const byIds = preparedRows<Finished & { problem_id: string }>(
  "documents_by_ids",
  sql`select d.* from json_array_elements_text(${sql.placeholder("ids")}::text::json) asked(id),
    lateral (select * from documents where problem_id = asked.id limit 1) d`,
);

export const loadFinished = batched(async (db, ids: readonly string[]): Promise<(Finished | undefined)[]> => {
  const found = await byIds(db, { ids: JSON.stringify(ids) });
  return ids.map((id) => found.find(({ problem_id }) => problem_id === id));
});
