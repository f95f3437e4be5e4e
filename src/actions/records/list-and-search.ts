import { Refusal } from "../../model/errors.ts";
import { shorten } from "../../model/fields.ts";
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
import { snippetOf } from "../../render/snippet.ts";
import type { ListedRow } from "../../store/records/list.ts";
import { countProblems, countProducts, loadRecentProblems, pageOfProblems } from "../../store/records/list.ts";
import { searchProblems } from "../../store/records/search.ts";
import type { Services } from "../services.ts";

const MOST_PRODUCTS = 1000;
/** The record itself shows all of it. */
const LONGEST_CREDIT = 1000;

function listed(origin: string, { text, attribution, ...row }: ListedRow, terms?: SearchTerms): ListedProblem {
  const url = origin + recordPath({ kind: "problem", id: row.id });
  return {
    ...row,
    url,
    ...snippetOf(text, terms),
    ...(attribution && { attribution: shorten(attribution, LONGEST_CREDIT) }),
  };
}

/** `path` is where the list is served, for its `next` link. */
export async function listProblems({ store, origin }: Services, query: ListQuery, path: string): Promise<ProblemList> {
  const { total, items } = await pageOfProblems(store.db, query);
  return listing({ total, items: items.map((row) => listed(origin, row)) }, origin + path, query);
}

export async function search({ store, origin }: Services, query: SearchQuery, path: string): Promise<ProblemList> {
  const terms = searchTerms(query.q, query.mode);
  const { total, items } = await searchProblems(store.db, terms, query);
  return listing({ total, items: items.map((row) => listed(origin, row, terms)) }, origin + path, query);
}

export function listProducts({ store }: Services): Promise<ProductCount[]> {
  return countProducts(store.db, MOST_PRODUCTS);
}

export async function findProduct({ store }: Services, slug: string): Promise<ProductCount> {
  const [product] = await countProducts(store.db, 1, slug);
  if (!product) throw new Refusal("not_found", "No problem is filed under this product.");
  return product;
}

export async function recentProblems({ store, origin }: Services, limit: number): Promise<ListedProblem[]> {
  return (await loadRecentProblems(store.db, limit)).map((row) => listed(origin, row));
}

export async function readOverview(services: Services): Promise<Overview> {
  const [problems, products, recent] = await Promise.all([
    countProblems(services.store.db),
    listProducts(services),
    recentProblems(services, 8),
  ]);
  return { problems, products, recent };
}
