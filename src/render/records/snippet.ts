import type { ListedProblem } from "../../model/records/listing.ts";
import { type LiteralRules, literalPattern } from "../../model/search/literal.ts";
import { fold } from "../../model/search/terms.ts";

const LENGTH = 220;
const LEAD_IN = 50;

/** Words are found by their stems, so the pattern takes in other endings of a long word too. */
export function highlightPattern(wanted: { typed: string; isLiteral: boolean }[], rules: LiteralRules): RegExp {
  const patterns = wanted.map(({ typed, isLiteral }) => {
    if (isLiteral || !/^[a-z]{4,}$/.test(fold(typed))) return literalPattern(typed, rules);
    const start = fold(typed).replace(/(?<=...)(ing|ed|es|s|e|y)$/, "");
    return `(?<![A-Za-z0-9])${literalPattern(start, { ...rules, wholeWords: false })}[A-Za-z]{0,6}`;
  });
  return new RegExp(patterns.join("|"), "g");
}

function bestLine(lines: string[], pattern: RegExp): string | undefined {
  const distinctHits = (line: string): number => new Set(line.match(pattern)?.map(fold)).size;
  const hits = lines.map(distinctHits);
  const most = hits.reduce((a, b) => Math.max(a, b), 0);
  return most > 0 ? lines[hits.indexOf(most)] : undefined;
}

/** The line of a search text that shows `pattern` best, or without one the one after the title. */
export function snippetOf(text: string, pattern?: RegExp): Pick<ListedProblem, "snippet" | "highlights"> {
  const [title = "", ...lines] = text.split("\n");

  const line = (pattern && (bestLine(lines, pattern) ?? bestLine([title], pattern))) ?? lines[0] ?? "";
  const start = line.length > LENGTH && pattern ? Math.max(0, line.search(pattern) - LEAD_IN) : 0;
  const end = start + LENGTH;
  const snippet = `${start > 0 ? "…" : ""}${line.slice(start, end).toWellFormed()}${end < line.length ? "…" : ""}`;
  const found = pattern ? [...snippet.matchAll(pattern)] : [];
  return { snippet, highlights: found.map((hit) => ({ start: hit.index, end: hit.index + hit[0].length })) };
}
