import { sql } from "drizzle-orm";
import { productKey } from "../../model/assessment/products.ts";
import type { IndexedProblem } from "../../model/records/search-text.ts";
import { distinctWords, searchText } from "../../model/records/search-text.ts";
import type { Db } from "../engine/sql.ts";
import { jsonBatches, textArray } from "../engine/sql.ts";

/** Replaces the search rows of `ids` with those of them that are `listed`. */
export async function indexSearchText(tx: Db, ids: string[], listed: IndexedProblem[]): Promise<void> {
  await tx.execute(sql`
    with gone as (delete from search_documents where problem_id = any(${textArray(ids)}) returning product)
    update product_counts set problems = problems - g.count
    from (select product, count(*) from gone group by product) g where name = g.product`);
  const documents = listed.map((indexed) => {
    const { product } = indexed.problem;
    const { headline, text } = searchText(indexed);
    const named = { id: indexed.id, product: product ?? "", slug: product && productKey(product) };
    return { ...named, text, headline: distinctWords(headline), words: distinctWords(text) };
  });
  for (const batch of jsonBatches(documents)) {
    await tx.execute(sql`
      with d as (
        select * from json_to_recordset(${batch}) d(id text, product text, slug text, text text, headline text, words text)),
      counted as (
        insert into product_counts select product, slug, count(*) from d group by product, slug
        on conflict (name) do update set problems = product_counts.problems + excluded.problems)
      insert into search_documents
      select id, product, text, setweight(to_tsvector('english', headline), 'A') || to_tsvector('english', words) from d`);
  }
}
