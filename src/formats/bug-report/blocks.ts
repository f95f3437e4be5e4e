import { Lexer, type MarkedToken, type Token } from "marked";
import { closesFence, fenced, fenceOf } from "../../model/pack/blocks.ts";
import { shortenAtWord } from "../pack-text.ts";
import { CUT_MARK } from "./plain-markdown.ts";

/** A heading, a line of prose with its wrapped continuations, a list item, a quoted line or a whole block of code. */
export interface TextBlock {
  type: "heading" | "text" | "bullet" | "numbered" | "quote" | "code";
  text: string;
  /** The index of its first line. */
  line: number;
  /** A heading's level, or how many list items anything else is inside. */
  depth: number;
  /** No blank line stands before it. */
  joined?: boolean;
  /** The words that it starts with in bold. */
  bold?: string;
  /** The language that a block of code names. */
  language?: string;
}

/** marked's time grows with the square of some runs of lines, and its stack with their nesting. */
const LINES_AT_ONCE = 400;
const DEEP_NESTING =
  /^((?:[ \t]{0,12}(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){4})(?:[ \t>*+-]|\d{1,9}[.)][ \t])+|^([ \t]{24})[ \t]+/;
const BARE_COMMAND = /^(?!.* (?:the|an?|is|and|to|it) )[a-z$][^\s`]*(?: [^\s`]+){1,7}(?<![.:,])$/;
const LONGEST_CODE = 10_000;

const countLines = (text: string): number => text.split("\n").length - 1;

/** Saved pages lose their list marks, so lines are joined only where one plainly runs on. */
function runsOn(previous: string, line: string): boolean {
  const tail = previous.slice(-80);
  if (tail.length < 40 || previous.length > 4000 || !/ [a-z]+ [a-z]+ /.test(tail) || /[.!?:|]$/.test(tail))
    return false;
  if (/^(?:\S+:(?: |$)|at \S+ \(|npm |\[[^\]]*\] |[$•|]|\*\*[A-Z])/.test(line)) return false;
  return /^[a-z(`[]/.test(line) || /(?:,|'s|\b[a-z]{1,4})$/.test(tail);
}

function proseBlock(raw: string, line: number, depth: number, type: TextBlock["type"]): TextBlock {
  const marked = raw.replace(/^[•◦‣] */, "");
  const bold = /^(?:\p{Extended_Pictographic}\ufe0f? )?(\*\*|__)(.+?)\1/u.exec(marked)?.[2];
  const text = marked.replace(/(`[^`]*`)|\*\*|(?<!\w)__(\w+[ :][^_]*)__|\\(?=[_*<>[\]#.]|$)/g, "$1$2").trim();
  return { type: marked === raw ? type : "bullet", text, line, depth, bold };
}

function addProse(blocks: TextBlock[], text: string, start: number, depth: number, type: TextBlock["type"]): void {
  text.split("\n").forEach((raw, at) => {
    const previous = blocks.at(-1);
    // A saved page shows a command as a few bare words under a line that ends in a colon.
    const isCommand = type === "text" && previous?.text.endsWith(":") && BARE_COMMAND.test(raw);
    const span = isCommand ? raw : /^\s*```(.+)```$/.exec(raw)?.[1];
    const block = proseBlock(raw.trim(), start + at, depth, type);
    if (span) blocks.push({ type: "code", text: span.trim(), line: start + at, depth });
    else if (at > 0 && previous && previous.type !== "code" && runsOn(previous.text, raw.trim()))
      previous.text += ` ${block.text}`;
    else if (block.text) blocks.push({ ...block, joined: at > 0 });
  });
}

function addTokens(blocks: TextBlock[], tokens: Token[], start: number, depth: number, prose: "text" | "quote"): void {
  let line = start;
  for (const token of tokens as MarkedToken[]) {
    if (token.type === "heading") {
      const title = token.text.replace(/ ?(?:\{#[\w-]+\}|\[#?\]\(#[^()]*\)|¶)$/, "");
      addProse(blocks, title, line, token.depth, "heading");
    } else if (token.type === "code" && token.text.trim()) {
      const language = /^[\w+-]{0,20}/.exec(token.lang ?? "")?.[0].toLowerCase();
      blocks.push({ type: "code", text: token.text.replace(/^\n+/, "").trimEnd(), line, depth, language });
    } else if (token.type === "blockquote") addTokens(blocks, token.tokens, line, depth, "quote");
    else if (token.type === "list") {
      let itemLine = line;
      for (const item of token.items) {
        const first = blocks.length;
        addTokens(blocks, item.tokens, itemLine, depth + 1, prose);
        const head = blocks[first];
        if (head?.type === "text") Object.assign(head, { type: token.ordered ? "numbered" : "bullet", depth });
        itemLine += countLines(item.raw);
      }
    } else if (token.type === "paragraph" || token.type === "text" || token.type === "html")
      addProse(blocks, token.text, line, depth, prose);
    line += countLines(token.raw);
  }
}

/** The blocks of lines of plain Markdown. Inline marks, and tables, stay as text. */
export function textBlocks(lines: string[]): TextBlock[] {
  const blocks: TextBlock[] = [];
  let piece: string[] = [];
  let fence: string | undefined;
  lines.forEach((line, at) => {
    piece.push(line.replace(DEEP_NESTING, "$1$2 "));
    fence = fence ? (closesFence(line.trim(), fence) ? undefined : fence) : fenceOf(line.trim());
    const isFull = piece.length >= (fence || line !== "" ? LINES_AT_ONCE : LINES_AT_ONCE / 2);
    if (!isFull && at < lines.length - 1) return;
    const tokens = new Lexer({ gfm: false }).blockTokens(piece.join("\n"), []);
    addTokens(blocks, tokens, at + 1 - piece.length, 0, "text");
    piece = fence ? [fence] : [];
  });
  return blocks;
}

export const isItem = (block: TextBlock | undefined): boolean => block?.type === "bullet" || block?.type === "numbered";

/** What its author wrote in sentences, as opposed to pasted or quoted. */
export const isProse = ({ type }: TextBlock): boolean => type !== "code" && type !== "quote";

const SENTENCE_END = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc)\.|\.\.) +(?=[A-Z`"])|(?<=。)/;

export const sentencesIn = (blocks: TextBlock[]): string[] =>
  blocks.filter(isProse).flatMap(({ text }) => text.split(SENTENCE_END));

/** Blocks in groups that make sense alone: code goes with the words before it, and what is nested with its item. */
export function groupsOf(blocks: TextBlock[]): TextBlock[][] {
  const groups: TextBlock[][] = [];
  for (const block of blocks) {
    const group = groups.at(-1);
    if (group && (!isProse(block) || (block.depth > 0 && isItem(group[0])))) group.push(block);
    else groups.push([block]);
  }
  return groups;
}

/** A group as one entry of a pack. */
export function entryOf(group: TextBlock[]): string {
  const parts = group.map(({ type, text, language }, at) => {
    if (type === "code")
      return `\n${fenced(text.length > LONGEST_CODE ? `${shortenAtWord(text, LONGEST_CODE)} ${CUT_MARK}` : text, language)}\n`;
    return at > 0 && (isItem(group[at]) || type === "quote")
      ? `\n${type === "quote" ? ">" : "-"} ${text}\n`
      : ` ${text}`;
  });
  return parts.reduce((entry, part) => (entry.endsWith("\n") ? entry + part.slice(1) : entry + part), "").trim();
}

export const entriesOfBlocks = (blocks: TextBlock[]): string[] => groupsOf(blocks).map(entryOf);
