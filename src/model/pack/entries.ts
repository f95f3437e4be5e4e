import { type Block, blocksOf, fenced, LIST_MARKER, splitLines } from "./blocks.ts";

/** Fence labels for an entry that a plain bullet would alter: its text as it is, or as a JSON string. */
const VERBATIM = "verbatim";
const ESCAPED = "escaped";

/** Groups a section's blocks by entry. Code belongs to the text before it, unless each block is an error of its own. */
function itemsOf(blocks: Iterable<Block>, signatures: boolean): Block[][] {
  const items: Block[][] = [];
  let previous: Block | undefined;
  for (const block of blocks) {
    if (block.type === "rule") previous = undefined;
    else if (block.type !== "blank") {
      const wraps = previous?.type === "text" && previous.end === block.start;
      const continues = block.nested || (block.type === "code" ? !signatures : wraps);
      if (previous && continues && !block.bullet) items.at(-1)?.push(block);
      else items.push([block]);
      previous = block;
    }
  }
  return items;
}

/** What stands between two blocks of an entry: a space where a line was only wrapped. */
function separator(previous: Block, block: Block): string {
  if (previous.end < block.start) return "\n\n";
  if (previous.type === "code" || block.type === "code" || LIST_MARKER.test(block.text)) return "\n";
  const tableOrQuote = /^[|>]/.test(block.text) && previous.text[0] === block.text[0];
  return tableOrQuote || previous.text.endsWith("\\") ? "\n" : " ";
}

function joinBlocks(blocks: Block[]): string {
  const margin = blocks.find((block) => block.nested && LIST_MARKER.test(block.text))?.indent ?? 0;
  const parts = blocks.map((block, at) => {
    const previous = blocks[at - 1];
    if (!previous) return block.text;
    const depth = block.type === "text" && LIST_MARKER.test(block.text) ? Math.max(0, block.indent - margin) : 0;
    return separator(previous, block) + " ".repeat(depth) + block.text;
  });
  return parts.join("");
}

function jsonString(text: string): string | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "string" && value.isWellFormed() && !value.includes("\0") ? value : undefined;
  } catch {
    return undefined;
  }
}

function codeEntry({ text }: Block, signatures: boolean): string {
  const firstBreak = text.indexOf("\n");
  const label = text.slice(0, firstBreak).replace(/^[`~]+/, "");
  const code = text.slice(firstBreak + 1, text.lastIndexOf("\n"));
  if (label === ESCAPED) return jsonString(code) ?? text;
  return signatures || label === VERBATIM ? code : text;
}

function withoutCodeSpan(text: string): string {
  const ticks = /^`+/.exec(text)?.[0];
  if (!ticks || !text.endsWith(ticks)) return text;
  const code = text.slice(ticks.length, -ticks.length);
  return code.endsWith("`") || code.match(/`+/g)?.includes(ticks) ? text : code.trim() || text;
}

function entryOf(item: Block[], signatures: boolean): string {
  const blocks = item.filter((block) => block.text !== "");
  const [first] = blocks;
  if (blocks.length === 1 && first?.type === "code") return codeEntry(first, signatures);
  return signatures ? withoutCodeSpan(joinBlocks(blocks)) : joinBlocks(blocks);
}

/** The entries of one section. */
export function entriesOf(blocks: Iterable<Block>, signatures: boolean): string[] {
  const entries = itemsOf(blocks, signatures).map((item) => entryOf(item, signatures));
  return entries.filter((entry) => entry.trim() !== "");
}

const asBullet = (text: string): string => `- ${text.replace(/\n(?=[^\n])/g, "\n  ")}`;

function readsBack(bullet: string, entry: string, signatures: boolean): boolean {
  const blocks = [...blocksOf(splitLines(bullet))];
  return !blocks.some((block) => block.unclosed) && entriesOf(blocks, signatures)[0] === entry;
}

/** The plainest bullet from which `entriesOf` gives exactly `entry`. */
export function bulletOf(entry: string, signatures: boolean): string {
  if (/^[^\s`~-][^\n\r]*$/.test(entry) && entry === entry.trimEnd()) return `- ${entry}`;
  if (entry.includes("\r")) return asBullet(fenced(JSON.stringify(entry), ESCAPED));
  const plain = asBullet(entry);
  if (!(signatures && entry.includes("\n")) && readsBack(plain, entry, signatures)) return plain;
  return asBullet(fenced(entry, signatures ? "" : VERBATIM));
}
