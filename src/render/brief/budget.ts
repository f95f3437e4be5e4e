import { withoutControls } from "../plain-text.ts";

export interface BriefSection {
  heading: string;
  items: string[];
  numbered?: boolean;
  /** Its part of the budget in the first round. What is left then goes to the sections in order. */
  share: number;
}

const CUT = " [cut]";
const SHORTEST_USEFUL = 60;

/** A reply is JSON, so that is where size counts. */
export const jsonBytes = (text: string): number => Buffer.byteLength(JSON.stringify(text));

function shorten(text: string, bytes: number): string {
  let kept = [...text.slice(0, bytes)];
  while (jsonBytes(kept.join("") + CUT) > bytes) kept = kept.slice(0, Math.floor(kept.length * 0.9));
  return kept.join("").toWellFormed().trimEnd() + CUT;
}

function write({ heading, items, numbered }: BriefSection, bytes: number): string {
  if (items.length === 0) return "";
  const lines = [`${heading}:`];
  let left = bytes - jsonBytes(heading) - jsonBytes("[100 more cut]");
  for (const [index, item] of items.entries()) {
    const text = withoutControls(item.slice(0, 4 * Math.max(left, 0) + 1)).replaceAll("\n", "\n   ");
    const line = `${numbered ? `${index + 1}.` : "-"} ${text}`;
    const fits = jsonBytes(line) <= left && item.length <= 4 * left;
    if (!fits && left < SHORTEST_USEFUL)
      return [...lines, `[${items.length - index}${index ? " more" : ""} cut]`].join("\n");
    lines.push(fits ? line : shorten(line, left));
    left = fits ? left - jsonBytes(line) : 0;
  }
  return lines.join("\n");
}

/** Writes the sections within `budget` bytes, and marks every cut. */
export function fitSections(sections: BriefSection[], budget: number): string {
  const written = sections.map((one) => write(one, Math.floor(one.share * budget)));
  for (const [index, one] of sections.entries()) {
    const others = written.reduce((sum, text, at) => sum + (at === index || !text ? 0 : jsonBytes(text)), 0);
    if (written[index]?.endsWith("cut]"))
      written[index] = write(one, Math.max(budget - others, Math.floor(one.share * budget)));
  }
  return written.filter(Boolean).join("\n");
}
