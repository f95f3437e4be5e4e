import { sql } from "drizzle-orm";
import { searchDocuments } from "../../../db/derived.ts";
import { type IndexedProblem, problemFields } from "../../model/search/document.ts";
import { searchVector } from "../../model/search/vector.ts";
import { bare } from "../engine/fields.ts";
import type { Db } from "../engine/sql.ts";
import { isAnyOf, jsonBatches } from "../engine/sql.ts";
import { writeWhileMaking } from "../engine/write-while-making.ts";
import type { SearchCounts } from "./search-counts.ts";
import { loadSolutionTerms, updateSolutionTexts } from "./solution-texts.ts";

function deleteDocuments(tx: Db, ids: string[]): Promise<{ product: string; terms: string[] }[]> {
  const { problem_id, product, words } = searchDocuments;
  return tx
    .delete(searchDocuments)
    .where(isAnyOf(problem_id, ids))
    .returning({ product, terms: sql<string[]>`to_json(tsvector_to_array(${words}))` });
}

async function insertDocuments(tx: Db, rows: object[]): Promise<void> {
  const { problem_id, product, text, words } = bare(searchDocuments);
  for (const batch of jsonBatches(rows))
    await tx.execute(sql`
      insert into ${searchDocuments} (${problem_id}, ${product}, ${text}, ${words})
      select * from json_to_recordset(${batch}) d(${problem_id} text, ${product} text, ${text} text, ${words} tsvector)`);
}

/** Replaces the search rows of `ids` with those of them that are `listed`. `changed` names the records that were written. */
export async function indexSearchText(
  tx: Db,
  ids: string[],
  listed: IndexedProblem[],
  changed: string[],
  counts: SearchCounts,
): Promise<void> {
  const listedIds = listed.map(({ id }) => id);
  await updateSolutionTexts(tx, ids, listedIds, changed);
  const solutionTerms = await loadSolutionTerms(tx, listedIds);
  for (const { product, terms } of await deleteDocuments(tx, ids)) counts.add(product, terms, -1);
  const documentOf = (indexed: IndexedProblem): object => {
    const { id, status } = indexed;
    const { product } = indexed.problem;
    const fields = problemFields(indexed);
    const { terms, vector } = searchVector({ ...fields, product, status, solutionTerms: solutionTerms.get(id) ?? "" });
    counts.add(product ?? "", terms, 1);
    const text = [fields.headline, fields.summary, fields.details].filter(Boolean).join("\n");
    return { problem_id: id, product: product ?? "", text, words: vector };
  };
  await writeWhileMaking(listed, documentOf, (documents) => insertDocuments(tx, documents));
}
