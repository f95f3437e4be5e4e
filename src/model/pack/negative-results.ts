import type { Kind } from "../fields.ts";
import type { Data } from "../records/content.ts";
import type { NegativeResult } from "../records/document.ts";
import { section } from "./sections.ts";

function cut(text: string, label: RegExp): [before: string, after: string | undefined] {
  const found = label.exec(text);
  if (!found) return [text.trim(), undefined];
  return [text.slice(0, found.index).trim(), text.slice(found.index + found[0].length).trim()];
}

function readEntry(entry: string): NegativeResult {
  const [attempt, rest] = cut(entry, /\sResult:\s/);
  if (rest === undefined) return { attempt: entry };
  const [result, why] = cut(rest, /\sWhy it misleads:\s/i);
  return why === undefined ? { attempt: entry } : { attempt, result, why_misleading: why };
}

/** Splits entries written "X. Result: Y. Why it misleads: Z". Any other entry is an attempt alone. */
export function negativeResults(kind: Kind, data: Data): NegativeResult[] {
  return section(data.pack, kind === "problem" ? "known_negative_results" : "negative_results").map(readEntry);
}

/** A problem's own negative results, and then those of its duplicates that say something else. */
export function withMerged(own: NegativeResult[], merged: NegativeResult[]): NegativeResult[] {
  const attempts = new Set(own.map(({ attempt }) => attempt));
  return [...own, ...merged.filter(({ attempt }) => !attempts.has(attempt) && attempts.add(attempt))];
}
