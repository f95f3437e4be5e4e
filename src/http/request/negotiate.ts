import { LRUCache } from "lru-cache";
import Negotiator from "negotiator";
import { Refusal } from "../../model/errors.ts";
import type { Ctx } from "../context.ts";
import type { HeaderValues } from "../representation.ts";

export type Format = "html" | "json" | "markdown";
export type Suffix = "" | ".json" | ".md";

const SUFFIXES = { html: "", json: ".json", markdown: ".md" } as const;
const MEDIA = { html: "text/html", json: "application/json", markdown: "text/markdown" } as const;
const ACCEPTED: Record<string, Format> = {
  "text/html; charset=utf-8": "html",
  "application/json; charset=utf-8": "json",
  "text/markdown; charset=utf-8": "markdown",
  "text/plain; charset=utf-8": "markdown",
};

/** Clients send few distinct Accept headers, and parsing one takes longer than all the rest of a cached read. */
const negotiated = new LRUCache<string, string>({
  max: 100,
  memoMethod: (accept) => new Negotiator({ headers: { accept } }).mediaType(Object.keys(ACCEPTED)) ?? "",
});

export interface ChosenFormat {
  name: string;
  format: Format;
  /** The suffix of the format, whether the address had it or not. */
  suffix: Suffix;
}

/** Splits the last part of an address. Without a suffix, the Accept header chooses. */
export function chooseFormat(c: Ctx, file: string): ChosenFormat {
  if (file.endsWith(".json")) return { name: file.slice(0, -5), format: "json", suffix: ".json" };
  if (file.endsWith(".md")) return { name: file.slice(0, -3), format: "markdown", suffix: ".md" };
  const format = ACCEPTED[negotiated.memo(c.req.header("accept") || "*/*")];
  if (!format) throw new Refusal("not_acceptable", "None of the types in the Accept header is served here.");
  return { name: file, format, suffix: SUFFIXES[format] };
}

/** The headers that lead from one format of `address` to the other two. */
export function formatHeaders(address: string, format: Format, query = ""): HeaderValues {
  const others = (Object.keys(MEDIA) as Format[]).filter((other) => other !== format);
  const link = others.map((other) => `<${address}${SUFFIXES[other]}${query}>; rel="alternate"; type="${MEDIA[other]}"`);
  return { vary: "Accept", link: link.join(", ") };
}

/** A client that takes anything gets an error as JSON, so that comes first. */
const ERROR_TYPES = ["application/problem+json", ...Object.keys(ACCEPTED).reverse()];

/** Whether an error should be a page, as for a browser. */
export function wantsPage(c: Ctx): boolean {
  const preferred = new Negotiator({ headers: { accept: c.req.header("accept") } }).mediaType(ERROR_TYPES);
  return ACCEPTED[preferred ?? ""] === "html" && !/\.(json|md)$/.test(c.req.path);
}
