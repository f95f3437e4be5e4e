import { Refusal } from "../../model/errors.ts";
import { listing, offsetOf } from "../../model/pagination.ts";
import { recordPath } from "../../model/records/addresses.ts";
import type {
  FoundRecord,
  ListedProblem,
  ListQuery,
  Overview,
  ProblemList,
  ProductCount,
  SearchQuery,
} from "../../model/records/listing.ts";
import { keywordQuery } from "../../model/search/keyword-query.ts";
import { shorten } from "../../model/text.ts";
import { highlightPattern, snippetOf } from "../../render/records/snippet.ts";
import type { Db } from "../../store/engine/sql.ts";
import type { ListedRow } from "../../store/records/list.ts";
import {
  countProblems,
  countProducts,
  loadFoundProblems,
  loadRecentProblems,
  pageOfProblems,
} from "../../store/records/list.ts";
import { problemsHolding, recordsOutsideSearch } from "../../store/search/keyword.ts";
import { rankProblems } from "../../store/search/ranked.ts";
import type { Services } from "../services.ts";

const MOST_PRODUCTS = 1000;
const MOST_OUTSIDE_SEARCH = 20;
/** The record itself shows all of it. */
const LONGEST_CREDIT = 1000;

function listedProblem(origin: string, { text, attribution, ...row }: ListedRow, pattern?: RegExp): ListedProblem {
  const url = origin + recordPath({ kind: "problem", id: row.id });
  return {
    ...row,
    url,
    ...snippetOf(text, pattern),
    ...(attribution && { attribution: shorten(attribution, LONGEST_CREDIT) }),
  };
}

/** `path` is where the list is served, for its `next` link. */
export async function listProblems({ store, origin }: Services, query: ListQuery, path: string): Promise<ProblemList> {
  const { total, items } = await pageOfProblems(store.db, query);
  return listing({ total, items: items.map((row) => listedProblem(origin, row)) }, origin + path, query);
}

/** One page of ids, and what to highlight in their text. */
async function findProblems(db: Db, query: SearchQuery): Promise<{ total: number; ids: string[]; pattern: RegExp }> {
  if (query.mode !== "ranked") {
    const search = keywordQuery(query.q, query.mode);
    return { ...(await problemsHolding(db, search, query)), pattern: highlightPattern(search.keywords, search) };
  }
  const { problems, terms } = await rankProblems(db, query.q, query);
  const page = problems.slice(offsetOf(query), offsetOf(query) + query.limit);
  const words = terms.map(({ word }) => ({ typed: word, isLiteral: false }));
  const pattern = highlightPattern(words, { wholeWords: true, anyAccent: true });
  return { total: problems.length, ids: page.map(({ id }) => id), pattern };
}

export async function search({ store, origin }: Services, query: SearchQuery, path: string): Promise<ProblemList> {
  const { total, ids, pattern } = await findProblems(store.db, query);
  const items = (await loadFoundProblems(store.db, ids)).map((row) => listedProblem(origin, row, pattern));
  return listing({ total, items }, origin + path, query);
}

/** For editors, who must also find what is withdrawn, and a record by the start of its id. */
export function findOutsideSearch({ store }: Services, text: string): Promise<FoundRecord[]> {
  return recordsOutsideSearch(store.db, text, keywordQuery(text, "keyword"), MOST_OUTSIDE_SEARCH);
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
  return (await loadRecentProblems(store.db, limit)).map((row) => listedProblem(origin, row));
}

export async function readOverview(services: Services): Promise<Overview> {
  const [problems, products, recent] = await Promise.all([
    countProblems(services.store.db),
    listProducts(services),
    recentProblems(services, 8),
  ]);
  return { problems, products, recent };
}
