import { type SQL, sql } from "drizzle-orm";
import { productKey } from "../../model/assessment/products.ts";
import { productSlug, type Status } from "../../model/fields.ts";
import type { ListQuery, ProductCount } from "../../model/records/listing.ts";
import { countRows, type Db, pageSlice, rows } from "../engine/sql.ts";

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
export const IN_USE = sql`r.status <> 'withdrawn' and r.merged_into is null
  and not exists (select from records p where p.id = r.problem_id and p.status = 'withdrawn')`;

export function listFilter({ product, status }: Partial<ListQuery>): SQL {
  const byProduct = product ? sql`and r.product_key = ${productKey(product)}` : sql``;
  return sql`${LISTED} ${byProduct} ${status ? sql`and r.status = ${status}` : sql``}`;
}

/** `chosen` gives the ids of the page, in order. Only those rows have their text read. */
export function loadListedRows(db: Db, chosen: SQL, textLength: number): Promise<ListedRow[]> {
  return rows(
    db,
    sql`
      select r.id, r.current_revision as revision, r.title, r.product, r.status, r.solution_count, r.updated_at,
        coalesce((select left(text, ${textLength}) from search_documents where problem_id = r.id), '') as text,
        (select left(provenance->>'attribution', ${textLength}) from revisions where record_id = r.id and revision = r.current_revision) as attribution
      from unnest(array(${chosen})) with ordinality chosen(id, place) join records r on r.id = chosen.id order by place`,
  );
}

export async function pageOfProblems(db: Db, query: ListQuery): Promise<ListedPage> {
  const from = sql`records r where ${listFilter(query)}`;
  const chosen = sql`select r.id from ${from} order by r.problem_id, r.position ${pageSlice(query)}`;
  const total = await (query.status ? countRows(db, from) : countProblems(db, query.product));
  return { total, items: await loadListedRows(db, chosen, 2000) };
}

export function loadRecentProblems(db: Db, limit: number): Promise<ListedRow[]> {
  const chosen = sql`select r.id from records r where ${LISTED} order by r.updated_number desc, r.updated_at desc limit ${limit}`;
  return loadListedRows(db, chosen, 2000);
}

const ofProduct = (product?: string): SQL => (product ? sql`key = ${productKey(product)}` : sql`true`);

export async function countProblems(db: Db, product?: string): Promise<number> {
  const [counted] = await rows<{ total: number | null }>(
    db,
    sql`select sum(problems)::int as total from product_counts where ${ofProduct(product)}`,
  );
  return counted?.total ?? 0;
}

/** The largest first, each under one of its names, and by preference one with capitals. With `product`, that alone. */
export async function countProducts(db: Db, limit: number, product?: string): Promise<ProductCount[]> {
  const found = await rows<Omit<ProductCount, "slug">>(
    db,
    sql`select min(name collate "C") as name, sum(problems)::int as problems from product_counts
      where ${ofProduct(product)} and key is not null and problems > 0 group by key order by 2 desc, key limit ${limit}`,
  );
  return found.map(({ name, problems }) => ({ name, slug: productSlug(name), problems }));
}
