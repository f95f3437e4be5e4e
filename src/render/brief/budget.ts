import { withoutControls } from "../plain-text.ts";

export interface BriefSection {
  heading: string;
  items: string[];
  numbered?: boolean;
  /** Its part of the budget in the first round. What is left then goes to the sections in order. */
  share: number;
}

export interface FittedText {
  text: string;
  wasCut: boolean;
}

const CUT = " [cut]";
const SHORTEST_USEFUL = 40;
/** The fence around a brief is longer than any run of backticks in it, so a run must not be long. */
const LONG_BACKTICK_RUN = /`{9,}/g;

/** A reply is JSON, so that is where size counts. */
export const jsonBytes = (text: string): number => Buffer.byteLength(JSON.stringify(text));

function cutToBytes(text: string, bytes: number): string {
  let kept = [...text.slice(0, bytes)];
  while (jsonBytes(kept.join("") + CUT) > bytes) kept = kept.slice(0, Math.floor(kept.length * 0.9));
  return kept.join("").toWellFormed().trimEnd() + CUT;
}

function fitSection({ heading, items, numbered }: BriefSection, bytes: number): FittedText {
  const lines = [`${heading}:`];
  let left = bytes - jsonBytes(heading) - jsonBytes("[100 more cut]");
  let wasCut = false;
  for (const [index, item] of items.entries()) {
    const text = withoutControls(item.slice(0, 4 * Math.max(left, 0) + 1)).replace(LONG_BACKTICK_RUN, "````````");
    const line = `${numbered ? `${index + 1}.` : "-"} ${text.replaceAll("\n", "\n   ")}`;
    const fits = jsonBytes(line) <= left && item.length <= 4 * left;
    wasCut ||= !fits;
    if (!fits && left < SHORTEST_USEFUL) {
      lines.push(`[${items.length - index}${index ? " more" : ""} cut]`);
      break;
    }
    lines.push(fits ? line : cutToBytes(line, left));
    left = fits ? left - jsonBytes(line) : 0;
  }
  return { text: lines.join("\n"), wasCut };
}

/** Writes the sections that have items within `budget` bytes, and marks every cut. */
export function fitSections(all: BriefSection[], budget: number): FittedText {
  const sections = all.filter(({ items }) => items.length > 0);
  const shares = Math.max(
    1,
    sections.reduce((sum, { share }) => sum + share, 0),
  );
  const ownBytes = ({ share }: BriefSection): number => Math.floor((share / shares) * budget);
  const written = sections.map((one) => fitSection(one, ownBytes(one)));
  for (const [index, one] of sections.entries()) {
    const others = written.reduce((sum, { text }, at) => sum + (at === index ? 0 : jsonBytes(text)), 0);
    if (written[index]?.wasCut) written[index] = fitSection(one, budget - others);
  }
  return { text: written.map(({ text }) => text).join("\n"), wasCut: written.some(({ wasCut }) => wasCut) };
}
