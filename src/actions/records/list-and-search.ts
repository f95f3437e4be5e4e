import { Refusal } from "../../model/errors.ts";
import { listing } from "../../model/pagination.ts";
import { recordPath } from "../../model/records/addresses.ts";
import type {
  ListedProblem,
  ListQuery,
  Overview,
  ProblemList,
  ProductCount,
  SearchQuery,
} from "../../model/records/listing.ts";
import { type SearchTerms, searchTerms } from "../../model/records/search-text.ts";
import { SITEMAP_SIZE, sitemap, sitemapIndex } from "../../render/sitemap.ts";
import { snippetOf } from "../../render/snippet.ts";
import * as stored from "../../store/records/list.ts";
import type { Services } from "../services.ts";

const MOST_PRODUCTS = 1000;

function listed(origin: string, { text, attribution, ...row }: stored.ListedRow, terms?: SearchTerms): ListedProblem {
  const url = origin + recordPath({ kind: "problem", id: row.id });
  return { ...row, url, ...snippetOf(text, terms), ...(attribution && { attribution }) };
}

/** `path` is where the list is served, for its `next` link. */
export async function listProblems({ store, origin }: Services, query: ListQuery, path: string): Promise<ProblemList> {
  const { total, items } = await stored.pageOfProblems(store.db, query);
  return listing({ total, items: items.map((row) => listed(origin, row)) }, origin + path, query);
}

export async function search({ store, origin }: Services, query: SearchQuery, path: string): Promise<ProblemList> {
  const terms = searchTerms(query.q, query.mode);
  const { total, items } = await stored.searchProblems(store.db, terms, query);
  return listing({ total, items: items.map((row) => listed(origin, row, terms)) }, origin + path, query);
}

export function listProducts({ store }: Services): Promise<ProductCount[]> {
  return stored.countProducts(store.db, MOST_PRODUCTS);
}

export async function findProduct({ store }: Services, slug: string): Promise<ProductCount> {
  const [product] = await stored.countProducts(store.db, 1, slug);
  if (!product) throw new Refusal("not_found", "No problem is filed under this product.");
  return product;
}

export async function recentProblems({ store, origin }: Services, limit: number): Promise<ListedProblem[]> {
  return (await stored.loadRecentProblems(store.db, limit)).map((row) => listed(origin, row));
}

export async function readOverview(services: Services): Promise<Overview> {
  const [problems, products, recent] = await Promise.all([
    stored.countProblems(services.store.db),
    listProducts(services),
    recentProblems(services, 8),
  ]);
  return { problems, products, recent };
}

/** Without `part`: the whole sitemap while it fits one file, and after that the index of its parts. */
export async function readSitemap({ store, origin }: Services, part?: number): Promise<string> {
  const parts = Math.max(1, Math.ceil((await stored.countIndexable(store.db)) / SITEMAP_SIZE));
  if (part === undefined && parts > 1) return sitemapIndex(origin, parts);
  if ((part ?? 1) > parts) throw new Refusal("not_found", `The sitemap has ${parts} parts.`);
  return sitemap(origin, await stored.pageOfIndexable(store.db, { page: part ?? 1, limit: SITEMAP_SIZE }));
}
