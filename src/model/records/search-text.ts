import type { Kind } from "../fields.ts";
import { bodyOutsidePack } from "../pack/pack.ts";
import { SECTIONS, type SectionKey, section } from "../pack/sections.ts";
import { type Content, signaturesOf } from "./content.ts";

/** Keeps a search vector under Postgres's limit of 1 MB. */
const MOST_CHARACTERS = 120_000;

/** Scripts written without spaces. Postgres cannot split them into words, so they are searched as literal text. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}ー]+/gu;

const oneLine = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, " ").trim();

/** Split here, because Postgres would keep `a/b.c` whole and drop `<Response>` as a tag. */
export function distinctWords(text: string): string {
  const words =
    text
      .toLowerCase()
      .replace(UNSPACED, " ")
      .match(/[\p{L}\p{M}\p{N}]{1,100}/gu) ?? [];
  return [...new Set(words)].join(" ").slice(0, MOST_CHARACTERS).toWellFormed();
}

export type Searchable = Pick<Content, "title" | "body" | "product" | "data"> & { kind: Kind };

/** A listed problem, with its solutions and its merged duplicates as `others`, and all their signatures. */
export interface IndexedProblem {
  id: string;
  problem: Searchable;
  signatures: string[];
  others: Searchable[];
}

/** A problem's text for search, a line an entry and each once: its title, the signatures, then all else. */
export function searchText({ problem, signatures, others }: IndexedProblem): { headline: string; text: string } {
  const entries = ({ kind, title, body, data }: Searchable): string[] => [
    title,
    data.symptom_signature?.observed_symptom ?? "",
    ...(Object.keys(SECTIONS[kind]) as SectionKey[]).flatMap((key) => section(data.pack, key)),
    ...bodyOutsidePack(kind, body).split(/\n\s*\n/),
    ...(kind === "solution" ? signaturesOf(data) : []),
  ];
  const lines = (texts: string[]): string => [...new Set(texts.map(oneLine))].filter(Boolean).join("\n");
  const headline = [
    problem.title,
    ...signatures,
    ...others.flatMap(({ kind, title }) => (kind === "problem" ? title : [])),
  ];
  return {
    headline: lines([...headline, problem.product ?? ""]),
    text: lines([...headline, ...[problem, ...others].flatMap(entries), problem.product ?? ""]),
  };
}

export interface SearchTerms {
  /** For the full-text index, which knows word forms. */
  words: string;
  /** Each must be there as typed, apart from letter case. */
  literals: string[];
  /** Every term, for highlighting and for a query of only words that the index leaves out, such as "not". */
  all: string[];
  wholeWords: boolean;
}

export function searchTerms(query: string, mode: "keyword" | "exact" | "substring"): SearchTerms {
  const phrase = oneLine(query);
  if (mode === "substring") return { words: "", literals: [phrase], all: [phrase], wholeWords: false };
  if (mode === "exact") return { words: distinctWords(phrase), literals: [phrase], all: [phrase], wholeWords: true };
  const withoutSentenceMarks = (term: string): string => term.replace(/^["'`([]+|["'`)\],.:;!?(]+$/g, "") || term;
  const all = [...phrase.matchAll(/"([^"]+)"|\S+/g)].map(([term, quoted]) => quoted ?? withoutSentenceMarks(term));
  const literals = all.filter((term) => distinctWords(term) !== term.toLowerCase() || term.includes(" "));
  return { words: distinctWords(all.join(" ")), literals, all, wholeWords: true };
}

/** A pattern for `literal` that Postgres and JavaScript read alike. */
export function literalPattern(literal: string, wholeWords: boolean): string {
  const before = wholeWords && /^[A-Za-z0-9]/.test(literal) ? "(?<![A-Za-z0-9])" : "";
  const after = wholeWords && /[A-Za-z0-9]$/.test(literal) ? "(?![A-Za-z0-9])" : "";
  return before + literal.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + after;
}
