import { isBlank, withoutMarkup } from "./markup.ts";

/** A heading, a line of prose with its wrapped continuations, a list item, a quoted line or a whole code block. */
export interface Line {
  type: "heading" | "text" | "bullet" | "numbered" | "quote" | "code";
  text: string;
  /** No blank line stands before it. */
  joined: boolean;
  /** A heading's level, or the indentation of anything else. */
  depth: number;
  /** The language that a code block names. */
  language?: string;
}

const FENCE = /^(?:[-*] |\d\. |> )?(`{3,}|~{3,}) ?([^`\s]*)[^`]*$/;
const ITEM = /^(?:[-*+•◦‣]|(\d{1,2})[.)]-?)(?:[ \t]+|$)/;

/** Lower than any `#` level, so that such a heading never ends a section by its rank alone. */
export const UNRANKED = 7;

function indentOf(raw: string): number {
  return raw.slice(0, raw.length - raw.trimStart().length).replaceAll("\t", "    ").length;
}

function codeLine(rows: string[], language: string, joined: boolean): Line {
  const margin = rows.reduce((least, row) => (row ? Math.min(least, row.length - row.trimStart().length) : least), 99);
  const text = rows.map((row) => row.slice(margin)).join("\n");
  return { type: "code", text: text.replace(/^\n+/, "").trimEnd(), joined, depth: 0, language };
}

function proseLine(raw: string, joined: boolean): Line {
  const text = raw.trim();
  const line = (type: Line["type"], rest: string, depth = indentOf(raw)): Line => ({
    type,
    text: withoutMarkup(rest),
    joined,
    depth,
  });
  const [marks, hashes] = /^(#{1,6}) /.exec(text) ?? [];
  if (marks && hashes) return line("heading", text.slice(marks.length), hashes.length);
  if (/^\*\*[^*]{2,80}\*\*:?$|^(?:<details>)?<summary>.*<\/summary>$/.test(text))
    return line("heading", text, UNRANKED);
  if (text.startsWith(">")) return line("quote", text.replace(/^[> ]+/, ""));
  const item = ITEM.exec(text);
  return item ? line(item[1] ? "numbered" : "bullet", text.slice(item[0].length)) : line("text", text);
}

/** Saved pages lose their list marks, so lines are joined only where one plainly runs on. */
function runsOn(previous: Line, line: Line): boolean {
  if (!line.joined || line.type !== "text" || ["code", "heading", "quote"].includes(previous.type)) return false;
  if (previous.type !== "text" && line.depth > previous.depth)
    return !previous.text.endsWith(":") && previous.text.length < 4000;
  const tail = previous.text.slice(-80);
  if (tail.length < 55 || previous.text.length > 4000 || !/ [a-z]+ [a-z]+ /.test(tail) || /[.!?:]$/.test(tail))
    return false;
  if (/^(?:\S+:|at |npm |\[|\$)/.test(line.text)) return false;
  return (
    /^[a-z(`]/.test(line.text) ||
    /(?:,|'s|\b(?:a|an|the|of|to|in|on|and|or|but|with|for|that|is|when|by|from))$/.test(tail)
  );
}

/** The index of the first row from `start` that passes `test`, or the end. */
function until(rows: string[], start: number, test: (row: string) => boolean): number {
  let at = start;
  while (at < rows.length && !test(rows[at] ?? "")) at++;
  return at;
}

function* rawLines(rows: string[]): Generator<Line> {
  let inList = false;
  for (let at = 0; at < rows.length; at++) {
    const raw = rows[at] ?? "";
    const joined = Boolean(rows[at - 1]);
    const [, fence, language = ""] = FENCE.exec(raw.trim()) ?? [];
    if (fence) {
      const end = until(rows, at + 1, (row) => row.replace(/^[>\s]+/, "").startsWith(fence));
      yield codeLine(rows.slice(at + 1, end), language.toLowerCase(), joined);
      at = end;
    } else if (indentOf(raw) >= 4 && !joined && !inList && !ITEM.test(raw.trim())) {
      const end = until(rows, at, (row) => row !== "" && indentOf(row) < 4);
      yield codeLine(rows.slice(at, end), "", false);
      at = end - 1;
    } else if (raw && !/^(?:[-=_*|: ]{3,})$/.test(raw)) {
      const line = proseLine(raw, joined);
      const isUnderlined =
        line.type === "text" && line.text.length < 60 && /^(?:={3,}|-{3,})$/.test(rows[at + 1] ?? "");
      inList = line.type === "bullet" || line.type === "numbered" || (inList && line.depth > 0);
      yield isUnderlined ? { ...line, type: "heading", depth: 2 } : line;
    }
  }
}

/** A post's lines, without comments, pictures and empty fields. */
export function linesOf(post: string): Line[] {
  const rows = post
    .replace(/(?<!`)<!--.*?(?:-->|$)/gs, "")
    .replace(/<pre>(?:<code>)?|(?:<\/code>)?<\/pre>/g, "\n```\n")
    .split("\n");
  const lines: Line[] = [];
  for (const line of rawLines(rows.map((row) => row.trimEnd()))) {
    const previous = lines.at(-1);
    if (previous && runsOn(previous, line)) previous.text += ` ${line.text}`;
    else if (line.text && (line.type !== "heading" || !isBlank(line.text))) lines.push(line);
  }
  return lines;
}
