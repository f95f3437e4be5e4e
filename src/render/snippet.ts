import type { ListedProblem } from "../model/records/listing.ts";
import { literalPattern, type SearchTerms } from "../model/records/search-text.ts";

const LENGTH = 220;
const LEAD_IN = 50;

/** Postgres matched by word stems, so the highlight takes in other endings of a long word too. */
function termPattern(terms: SearchTerms): RegExp {
  const pattern = (term: string): string =>
    terms.literals.includes(term) || !/^[a-z]{4,}$/i.test(term)
      ? literalPattern(term, terms.wholeWords)
      : `(?<![a-z0-9])${term.replace(/(?<=...)(ing|ed|es|s|e|y)$/i, "")}[a-z]{0,6}`;
  return new RegExp(terms.all.map(pattern).join("|"), "gi");
}

function bestLine(lines: string[], pattern: RegExp): string | undefined {
  const distinctHits = (line: string): number => new Set(line.toLowerCase().match(pattern)).size;
  const hits = lines.map(distinctHits);
  const most = hits.reduce((a, b) => Math.max(a, b), 0);
  return most > 0 ? lines[hits.indexOf(most)] : undefined;
}

/** The line of a search text that shows the terms best, or with no terms the one after the title. */
export function snippetOf(text: string, terms?: SearchTerms): Pick<ListedProblem, "snippet" | "highlights"> {
  const [title = "", ...lines] = text.split("\n");
  const pattern = terms && termPattern(terms);
  const line = (pattern && (bestLine(lines, pattern) ?? bestLine([title], pattern))) ?? lines[0] ?? "";
  const start = line.length > LENGTH && pattern ? Math.max(0, line.search(pattern) - LEAD_IN) : 0;
  const end = start + LENGTH;
  const snippet = `${start > 0 ? "…" : ""}${line.slice(start, end).toWellFormed()}${end < line.length ? "…" : ""}`;
  const found = pattern ? [...snippet.matchAll(pattern)] : [];
  return { snippet, highlights: found.map((hit) => ({ start: hit.index, end: hit.index + hit[0].length })) };
}
