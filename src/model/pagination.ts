import { z } from "zod";
import { LIMITS } from "./limits.ts";

export const DEFAULT_PAGE_SIZE = 20;

/** A whole number in a query string. Only digits pass, so `1e9` and `0x10` are errors and not surprises. */
export function queryNumber(most: number): z.ZodType<number, unknown> {
  const error = `must be a whole number from 1 to ${most}`;
  const digits = (value: unknown): unknown =>
    typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value;
  return z.preprocess(digits, z.int({ error, abort: true }).min(1, error).max(most, error));
}

/** A record lists this many of its revisions a page, the newest on the first, whatever `limit` is. */
export const HISTORY_PAGE_SIZE = 100;

export const PageNumber = queryNumber(LIMITS.pageNumber).default(1);
export const PageSize = queryNumber(LIMITS.pageSize).default(DEFAULT_PAGE_SIZE);
export const RevisionInQuery = queryNumber(2_000_000_000).optional();

export const Pagination = z
  .object({ total: z.int(), page: z.int(), limit: z.int(), has_more: z.boolean(), next: z.string().nullable() })
  .meta({ id: "Pagination" });
export type Pagination = z.infer<typeof Pagination>;

export interface PageRequest {
  page: number;
  limit: number;
}

export function offsetOf({ page, limit }: PageRequest): number {
  return (page - 1) * limit;
}

export function paginate(total: number, { page, limit }: PageRequest, urlOf: (page: number) => string): Pagination {
  const more = page * limit < total;
  return { total, page, limit, has_more: more, next: more ? urlOf(page + 1) : null };
}

/** The lists of a record, each of which pages on its own. */
export const RecordPaging = z.object({
  children_page: PageNumber,
  outcomes_page: PageNumber,
  groups_page: PageNumber,
  feedback_page: PageNumber,
  relations_page: PageNumber,
  history_page: PageNumber,
  limit: PageSize,
});
export type RecordPaging = z.infer<typeof RecordPaging>;
export type RecordList = "children" | "outcomes" | "groups" | "feedback" | "relations";

export const FIRST_PAGES: RecordPaging = RecordPaging.parse({});

/** The query string, with its `?`, for what differs from the first pages. */
export function pagingQuery(paging: RecordPaging): string {
  const changed = Object.entries(paging).filter(([key, value]) => value !== FIRST_PAGES[key as keyof RecordPaging]);
  return changed.length > 0 ? `?${changed.map(([key, value]) => `${key}=${value}`).join("&")}` : "";
}

export const PageQuery = z.object({ page: PageNumber, limit: PageSize });

export interface Listing<Item> {
  results: Item[];
  pagination: Pagination;
}

/** A page of a list at `address`, whose `next` link repeats the rest of `query`. */
export function listing<Item>(
  found: { total: number; items: Item[] },
  address: string,
  query: PageRequest,
): Listing<Item> {
  const given = Object.entries(query).flatMap(([key, value]): [string, string][] =>
    value === undefined ? [] : [[key, String(value)]],
  );
  const urlOf = (page: number): string =>
    `${address}?${new URLSearchParams({ ...Object.fromEntries(given), page: String(page) })}`;
  return { results: found.items, pagination: paginate(found.total, query, urlOf) };
}
