import { fenced } from "../../model/pack/blocks.ts";
import { shortened } from "../pack-text.ts";
import type { Line } from "./lines.ts";
import { isItem } from "./outline.ts";
import { withoutMentions } from "./redact.ts";

const LONGEST_TEXT = 1500;
const LONGEST_CODE = 3000;

export function prose(text: string): string {
  return shortened(withoutMentions(text).replace(/^@user[,:]? /, ""), LONGEST_TEXT);
}

function markdownOf({ type, text, language = "" }: Line): string {
  return type === "code" ? fenced(shortened(text, LONGEST_CODE), language.slice(0, 20)) : prose(text);
}

/** Lines in groups that make sense alone: code goes with the words before it, and a nested item with its parent. */
export function groupsOf(lines: Line[]): Line[][] {
  const groups: Line[][] = [];
  for (const line of lines) {
    const group = groups.at(-1);
    const head = group?.[0];
    const isPasted = line.type === "code" || line.type === "quote";
    const isNested = isItem(head) && line.depth > (head?.depth ?? 0);
    const isAnnounced =
      line.type === "text" && group?.length === 1 && /^[a-z$].*[^.:]$/.test(line.text) && head?.text.endsWith(":");
    if (group && (isPasted || isNested || isAnnounced) && group.length < 8)
      group.push(isAnnounced ? { ...line, type: "code" } : line);
    else groups.push([line]);
  }
  return groups;
}

export function entryOf(group: Line[]): string {
  return group
    .map((line, index) => (index > 0 && isItem(line) ? `- ${markdownOf(line)}` : markdownOf(line)))
    .reduce((entry, text) => entry + (/^(?:```|- )/.test(text) || entry.endsWith("```") ? "\n" : " ") + text);
}

/** At most `most` pack entries, without a last one that only announces what was cut. */
export function entriesOf(lines: Line[], most: number): string[] {
  const entries = groupsOf(lines).slice(0, most).map(entryOf);
  return entries.at(-1)?.endsWith(":") ? entries.slice(0, -1) : entries;
}
