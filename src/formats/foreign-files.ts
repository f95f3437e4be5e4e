import { Refusal } from "../model/errors.ts";
import { isObject } from "../model/json.ts";
import { RecordInput } from "../model/records/input.ts";
import { nearestWord } from "../model/validate.ts";
import { startOf } from "./tool-output.ts";

// Tells apart the files that are not records, for `import` to name them and for `draft` to read them.

const BINARY_FILES: [start: RegExp, name: string][] = [
  [/^\x89PNG/, "a PNG image"],
  [/^\xff\xd8\xff/, "a JPEG image"],
  [/^GIF8[79]a/, "a GIF image"],
  [/^%PDF-/, "a PDF document"],
  [/^PK\p{Cc}{2}/u, "a ZIP archive or an Office document"],
  [/^\p{Cc}\x8b/u, "a gzip archive"],
  [/^\(\xb5\/\xfd/, "a Zstandard archive"],
  [/^\xfd7zXZ/, "an xz archive"],
  [/^BZh\d1AY/, "a bzip2 archive"],
];

/** The format that a file's first bytes announce, such as "a PNG image". `start` has one character for each byte. */
const signedFileName = (start: string): string | undefined =>
  BINARY_FILES.find(([pattern]) => pattern.test(start))?.[1];

/** What a file that is not text is. `start` has one character for each byte. */
export const binaryFileName = (start: string): string | undefined =>
  signedFileName(start) ?? (/^(?![\s[]*\{).{0,200}\0/s.test(start) ? "binary data" : undefined);

/** Refuses by name what could only ever get "no match". */
export function assertReadableOutput(bytes: Uint8Array): void {
  const start = startOf(bytes);
  const name = start.startsWith("\xff\xfe\0\0") || start.startsWith("\0\0\xfe\xff") ? "UTF-32" : signedFileName(start);
  if (name) throw new Refusal("unsupported_media_type", `This is ${name}, and not text in UTF-8 or UTF-16.`);
}

/** An issue's Markdown may open with a comment or `<details>` and still be Markdown. */
export function isHtmlPage(text: string): boolean {
  const start = text.slice(0, 2000).replace(/<!--.*?-->|<\?xml.*?\?>/gs, "");
  return /^\s*<(?:!doctype html|(?:html|head|meta|title|body|div|main|article|h1)\b)/i.test(start);
}

export const statesKind = (text: string): boolean =>
  /(?:^[ \t]{0,40}|[{,] ?)["']?(?:kind["']? ?: ?["']?(?:problem|solution)\b|problem_id["']? ?:)/m.test(text);

/** Whether Markdown has no front matter, or that of another tool: without an id, or with keys that no record has. */
export function isForeignMarkdown(text: string): boolean {
  const front = /^\s*---+\n(.*?)(?:\n---|$)/s.exec(text)?.[1] ?? "";
  const keys: string[] = front.match(/^[\w-]+(?=:)/gm) ?? [];
  const known = [...Object.keys(RecordInput.shape), "version"];
  const isKnown = (key: string): boolean => known.includes(key) || nearestWord(key, known) !== undefined;
  return !statesKind(text) && !(keys.includes("id") && keys.slice(0, 100).every(isKnown));
}

export const EXPORT_NAMES = {
  issues: "a list of GitHub issues",
  teams: "a Stack Overflow for Teams export",
  cq: "a file of cq knowledge units",
};
export type ExportKind = keyof typeof EXPORT_NAMES;

/** The items of a JSON value: those of a reply that wraps its list, or else the value itself. */
export function itemsOfExport(value: unknown): unknown[] {
  const wraps = isObject(value) && !("title" in value || "id" in value);
  const list = wraps
    ? [value.items, value.data, value.results, value.units, value.posts].find(Array.isArray)
    : undefined;
  return list ?? [value];
}

/** The tool that wrote one item of a JSON file. */
export function exportKindOf(item: unknown): ExportKind | undefined {
  if (!isObject(item) || "kind" in item) return undefined;
  const has = (...keys: string[]): boolean => keys.some((key) => key in item);
  if (isObject(item.insight)) return "cq";
  if (has("postType", "postTypeId", "question_id", "article_id", "answerCount")) return "teams";
  const isIssue = has("number", "state", "comments") || (has("body", "url") && !has("id"));
  return isIssue && has("title", "body") ? "issues" : undefined;
}
