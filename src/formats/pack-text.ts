import type { Pack, SectionKey } from "../model/pack/sections.ts";
import { oneLine } from "../model/text.ts";

/** A pack of the entries that say something, without its empty sections. */
export function filledPack(sections: Partial<Record<SectionKey, (string | null | undefined)[]>>): Pack {
  const filled = Object.entries(sections).map(
    ([key, entries]) => [key, entries.flatMap((entry) => entry?.trim() || [])] as const,
  );
  return Object.fromEntries(filled.filter(([, entries]) => entries.length > 0));
}

/** `text` in at most `most` characters, cut at a word where there is one and marked as cut. */
export function shortenAtWord(text: string, most: number): string {
  if (text.length <= most) return text;
  const space = text.lastIndexOf(" ", most - 1);
  return `${text.slice(0, space > most / 2 ? space : most - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

export function sentence(text: string): string {
  return /[.!?…]$/.test(text.trim()) ? text.trim() : `${text.trim()}.`;
}

/** An entry in the form that `negative_results` is read from. A part that is not known is left out. */
export function negativeResult(attempt: string, result: string, whyMisleading = ""): string {
  const parts = [`${oneLine(attempt).replace(/\.$/, "")}.`];
  if (result.trim()) parts.push(`Result: ${sentence(oneLine(result))}`);
  if (whyMisleading.trim()) parts.push(`Why it misleads: ${sentence(oneLine(whyMisleading))}`);
  return parts.join(" ");
}
