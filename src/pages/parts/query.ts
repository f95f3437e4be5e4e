import { DEFAULT_PAGE_SIZE } from "../../model/pagination.ts";

const DEFAULTS: Record<string, string | number> = { page: 1, limit: DEFAULT_PAGE_SIZE, mode: "ranked" };

/** An address without its empty and default parameters, so that each list has one address. */
export function withQuery(path: string, query: Record<string, string | number | undefined>): string {
  const stated = Object.entries(query).filter(([key, value]) => value && value !== DEFAULTS[key]);
  const search = new URLSearchParams(stated.map(([key, value]): [string, string] => [key, String(value)]));
  return stated.length > 0 ? `${path}?${search}` : path;
}
