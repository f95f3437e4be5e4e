import type { SQL } from "drizzle-orm";
import { sql } from "drizzle-orm";
import type { ListQuery } from "../../model/records/listing.ts";
import type { SearchTerms } from "../../model/records/search-text.ts";
import { literalPattern } from "../../model/records/search-text.ts";
import type { Db } from "../engine/sql.ts";
import { countRows, pageSlice, rows, textArray } from "../engine/sql.ts";
import type { ListedPage } from "./list.ts";
import { listFilter, loadListedRows } from "./list.ts";

/** A snippet comes from this much of the text, so that a page of huge records stays small. */
const SNIPPET_SOURCE = 50_000;

export async function searchProblems(db: Db, terms: SearchTerms, query: ListQuery): Promise<ListedPage> {
  const words = sql`plainto_tsquery('english', ${terms.words})`;
  const holdsAll = (literals: string[], text: SQL): SQL =>
    sql.join(
      [sql`true`, ...literals.map((one) => sql`${text} ~* ${literalPattern(one, terms.wholeWords)}`)],
      sql` and `,
    );
  const from = sql`search_documents d join records r on r.id = d.problem_id where ${listFilter(query)}
    and case when numnode(${words}) > 0 then d.words @@ ${words} else ${holdsAll(terms.all, sql`d.text`)} end
    and ${holdsAll(terms.literals, sql`d.text`)}`;
  // Counted in the pass that ranks them, since finding the matches can mean reading every record.
  // `offset 0` ranks below the window, which would otherwise buffer each match with its whole search vector.
  const page = await rows<{ id: string; total: number }>(
    db,
    sql`
      select id, count(*) over ()::int as total from (
        select r.id, r.position, ${holdsAll(terms.all, sql`r.title`)} as in_title, ts_rank(d.words, ${words}) as rank
        from ${from} offset 0) found
      order by in_title desc, rank desc, position ${pageSlice(query)}`,
  );
  const items = await loadListedRows(db, sql`select unnest(${textArray(page.map(({ id }) => id))})`, SNIPPET_SOURCE);
  return { total: page[0]?.total ?? (query.page === 1 ? 0 : await countRows(db, from)), items };
}

/** Problems that have all of `words` in their title, signatures or product. */
export async function problemsWithHeadline(db: Db, words: string, limit: number): Promise<string[]> {
  const query = sql`plainto_tsquery('english', ${words})`;
  const found = await rows<{ id: string }>(
    db,
    sql`select problem_id as id from (select * from search_documents where words @@ ${query} limit 1000) d
      where ts_filter(words, '{a}') @@ ${query} order by length(ts_filter(words, '{a}')), id limit ${limit}`,
  );
  return found.map(({ id }) => id);
}
