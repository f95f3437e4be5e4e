import { type SQL, sql } from "drizzle-orm";
import { type Kind, productSlug, type Status } from "../../model/fields.ts";
import { offsetOf, type PageRequest } from "../../model/pagination.ts";
import type { ListQuery, ProductCount } from "../../model/records/listing.ts";
import { literalPattern, type SearchTerms } from "../../model/records/search-text.ts";
import type { AttentionList } from "../../model/review/proposal.ts";
import { type Db, rows, textArray } from "../engine/sql.ts";

export interface ListedRow {
  id: string;
  revision: number;
  title: string;
  product: string | null;
  status: Status;
  solution_count: number;
  updated_at: string;
  /** The search text, whose first line is the title. */
  text: string;
  attribution: string | null;
}

export interface ListedPage {
  total: number;
  items: ListedRow[];
}

const LISTED = sql`r.problem_id is null and r.kind = 'problem' and r.status <> 'withdrawn' and r.merged_into is null`;

/** Listed, or a solution that is not withdrawn of a problem that is not. */
const IN_USE = sql`r.status <> 'withdrawn' and r.merged_into is null
  and not exists (select from records p where p.id = r.problem_id and p.status = 'withdrawn')`;

/** A snippet comes from this much of the text, so that a page of huge records stays small. */
const SNIPPET_SOURCE = 50_000;

function filtered({ product, status }: Partial<ListQuery>): SQL {
  const byProduct = product ? sql`and r.product_slug = ${productSlug(product)}` : sql``;
  return sql`${LISTED} ${byProduct} ${status ? sql`and r.status = ${status}` : sql``}`;
}

/** `chosen` gives the ids of the page, in order. Only those rows have their text read. */
function describe(db: Db, chosen: SQL, textLength: number): Promise<ListedRow[]> {
  return rows(
    db,
    sql`
      select r.id, r.current_revision as revision, r.title, r.product, r.status, r.solution_count, r.updated_at,
        coalesce((select left(text, ${textLength}) from search_documents where problem_id = r.id), '') as text,
        (select provenance->>'attribution' from revisions where record_id = r.id and revision = r.current_revision) as attribution
      from unnest(array(${chosen})) with ordinality chosen(id, place) join records r on r.id = chosen.id order by place`,
  );
}

async function countRows(db: Db, from: SQL): Promise<number> {
  const [counted] = await rows<{ total: number }>(db, sql`select count(*)::int as total from ${from}`);
  return counted?.total ?? 0;
}

const slice = (page: PageRequest): SQL => sql`offset ${offsetOf(page)} limit ${page.limit}`;

export async function pageOfProblems(db: Db, query: ListQuery): Promise<ListedPage> {
  const from = sql`records r where ${filtered(query)}`;
  const chosen = sql`select r.id from ${from} order by r.problem_id, r.position ${slice(query)}`;
  const total = await (query.status ? countRows(db, from) : countProblems(db, query.product));
  return { total, items: await describe(db, chosen, 2000) };
}

export async function searchProblems(db: Db, terms: SearchTerms, query: ListQuery): Promise<ListedPage> {
  const words = sql`plainto_tsquery('english', ${terms.words})`;
  const holdsAll = (literals: string[], text: SQL): SQL =>
    sql.join(
      [sql`true`, ...literals.map((one) => sql`${text} ~* ${literalPattern(one, terms.wholeWords)}`)],
      sql` and `,
    );
  const from = sql`search_documents d join records r on r.id = d.problem_id where ${filtered(query)}
    and case when numnode(${words}) > 0 then d.words @@ ${words} else ${holdsAll(terms.all, sql`d.text`)} end
    and ${holdsAll(terms.literals, sql`d.text`)}`;
  // Counted in the pass that ranks them, since finding the matches can mean reading every record.
  const page = await rows<{ id: string; total: number }>(
    db,
    sql`
      select id, count(*) over ()::int as total from (
        select r.id, r.position, ${holdsAll(terms.all, sql`r.title`)} as in_title, ts_rank(d.words, ${words}) as rank
        from ${from} offset 0) found
      order by in_title desc, rank desc, position ${slice(query)}`,
  );
  const items = await describe(db, sql`select unnest(${textArray(page.map(({ id }) => id))})`, SNIPPET_SOURCE);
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

export function loadRecentProblems(db: Db, limit: number): Promise<ListedRow[]> {
  const chosen = sql`select r.id from records r where ${LISTED} order by r.generation desc limit ${limit}`;
  return describe(db, chosen, 2000);
}

const ofProduct = (product?: string): SQL => (product ? sql`slug = ${productSlug(product)}` : sql`true`);

export async function countProblems(db: Db, product?: string): Promise<number> {
  const [counted] = await rows<{ total: number | null }>(
    db,
    sql`select sum(problems)::int as total from product_counts where ${ofProduct(product)}`,
  );
  return counted?.total ?? 0;
}

/** The largest first. With `slug`, that product alone. */
export function countProducts(db: Db, limit: number, slug?: string): Promise<ProductCount[]> {
  return rows(
    db,
    sql`select min(name) as name, slug, sum(problems)::int as problems from product_counts
      where ${ofProduct(slug)} and slug is not null and problems > 0 group by slug order by 3 desc, slug limit ${limit}`,
  );
}

const INDEXABLE = sql`records r where r.passes_gate and ${IN_USE}`;

export function countIndexable(db: Db): Promise<number> {
  return countRows(db, INDEXABLE);
}

export function pageOfIndexable(db: Db, page: PageRequest): Promise<{ id: string; kind: Kind; updated_at: string }[]> {
  return rows(db, sql`select r.id, r.kind, r.updated_at from ${INDEXABLE} order by r.position ${slice(page)}`);
}

/** Records that need an editor, the most pressing reason first. One last renewed before `staleBefore` is stale. */
export async function pageOfAttention(
  db: Db,
  staleBefore: string,
  page: PageRequest,
): Promise<{ total: number; items: AttentionList["results"] }> {
  const from = sql`(
    select r.id, r.kind, r.title, r.position, array_remove(array[
      case when r.reported_outdated then 'reported_outdated' end,
      case when t.did_not_work > 0 and t.worked + t.partly_worked = 0 then 'refuted' end,
      case when left(greatest(r.stated_review, r.reviewed_at, r.reproduced_at), 10) < ${staleBefore} then 'stale' end,
      case when r.kind = 'problem' and r.solution_count = 0 then 'no_solution' end], null) as reasons
    from records r left join tallies t on t.record_id = r.id and t.revision = r.current_revision
    where ${IN_USE} and r.status <> 'superseded') flagged where cardinality(reasons) > 0`;
  const items = await rows<AttentionList["results"][number]>(
    db,
    sql`select id, kind, title, to_json(reasons) as reasons from ${from}
      order by array_position('{reported_outdated,refuted,stale,no_solution}', reasons[1]), position ${slice(page)}`,
  );
  return { total: await countRows(db, from), items };
}
