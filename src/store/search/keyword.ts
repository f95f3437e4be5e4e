import type { SQL } from "drizzle-orm";
import { sql } from "drizzle-orm";
import type { FoundRecord, ListQuery } from "../../model/records/listing.ts";
import type { Keyword, KeywordQuery } from "../../model/search/keyword-query.ts";
import { literalPattern } from "../../model/search/literal.ts";
import { significantWords, termOf } from "../../model/search/terms.ts";
import type { Db } from "../engine/sql.ts";
import { countRows, pageSlice, rows } from "../engine/sql.ts";
import { listFilter } from "../records/list.ts";

const allOf = (conditions: SQL[]): SQL => sql.join([sql`true`, ...conditions], sql` and `);

/** Only as words of the text, and not as terms that it implies. */
const wordsQuery = (terms: string[], operator: "&" | "|", labels = "AD"): string =>
  terms.map((term) => `'${term}':${labels}`).join(operator);

function holdsTerms(keywords: Keyword[]): SQL[] {
  const query = keywords
    .filter(({ terms }) => terms.length > 0)
    .map(({ terms, product }) => `(${wordsQuery(terms, "&")}${product ? `|'${product}'` : ""})`);
  return query.length > 0 ? [sql`d.words @@ ${query.join("&")}::tsquery`] : [];
}

function holdsLiteral({ typed, product }: Keyword, search: KeywordQuery): SQL {
  const pattern = literalPattern(typed, search);
  return sql`(${product ? sql`d.words @@ ${`'${product}'`}::tsquery or` : sql``} d.text ~ ${pattern} or d.product ~ ${pattern}
    or (select true from solution_texts s where s.problem_id = d.problem_id and s.text ~ ${pattern} limit 1))`;
}

/** The same as one pass over all text, which is quicker where nothing has narrowed the problems down. */
function scansForLiteral({ typed }: Keyword, search: KeywordQuery): SQL {
  const pattern = literalPattern(typed, search);
  return sql`d.problem_id in (
    select problem_id from search_documents where text ~ ${pattern}
      or product = any(array(select name from product_counts where name ~ ${pattern}))
    union all select problem_id from solution_texts where text ~ ${pattern})`;
}

/** One page of the ids of the problems that hold every keyword. */
export async function problemsHolding(
  db: Db,
  search: KeywordQuery,
  query: ListQuery,
): Promise<{ total: number; ids: string[] }> {
  const { keywords } = search;
  const terms = keywords.flatMap(({ terms }) => terms);
  const literals = keywords
    .filter(({ isLiteral }) => isLiteral)
    .map((keyword, at) => (at === 0 && terms.length === 0 ? scansForLiteral : holdsLiteral)(keyword, search));
  const from = sql`search_documents d join records r on r.id = d.problem_id
    where ${listFilter(query)} and ${allOf([...holdsTerms(keywords), ...literals])}`;
  const inTitle = allOf(keywords.map(({ typed }) => sql`r.title ~ ${literalPattern(typed, search)}`));
  const rank = terms.length > 0 ? sql`ts_rank(d.words, ${wordsQuery(terms, "|")}::tsquery)` : sql`0`;
  // Counted in the pass that ranks them, since finding the matches can mean reading every record.
  // `offset 0` ranks below the window, which would otherwise buffer each match with its whole search vector.
  const page = await rows<{ id: string; total: number }>(
    db,
    sql`
      select id, count(*) over ()::int as total from (
        select r.id, r.position, ${inTitle} as in_title, ${rank} as rank from ${from} offset 0) found
      order by in_title desc, rank desc, position ${pageSlice(query)}`,
  );
  const total = page[0]?.total ?? (query.page === 1 ? 0 : await countRows(db, from));
  return { total, ids: page.map(({ id }) => id) };
}

/** Problems that have all the words of `text` in their title, signatures or product. */
export async function problemsWithHeadline(db: Db, text: string, limit: number): Promise<string[]> {
  const terms = [...new Set(significantWords(text).map(termOf))].filter(Boolean);
  if (terms.length === 0) return [];
  const found = await rows<{ id: string }>(
    db,
    sql`select problem_id as id
      from (select * from search_documents where words @@ ${wordsQuery(terms, "&", "A")}::tsquery limit 1000) d
      order by length(ts_filter(words, '{a}')), id limit ${limit}`,
  );
  return found.map(({ id }) => id);
}

/** What search leaves out: withdrawn records with the keywords in their title, and those whose id starts with `text`. */
export function recordsOutsideSearch(
  db: Db,
  text: string,
  search: KeywordQuery,
  limit: number,
): Promise<FoundRecord[]> {
  const byId = sql`starts_with(lower(id), ${text.trim().toLowerCase()})`;
  const rules = { wholeWords: false, anyAccent: true };
  const inTitle = allOf(search.keywords.map(({ typed }) => sql`title ~ ${literalPattern(typed, rules)}`));
  return rows(
    db,
    sql`select id, kind, title, status from records
      where merged_into is null and (${byId} or (status = 'withdrawn' and ${inTitle}))
      order by status = 'withdrawn' desc, position limit ${limit}`,
  );
}
