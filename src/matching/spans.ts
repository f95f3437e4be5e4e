/** What a stretch of a line is, whatever words it holds. */
export const SPAN_KINDS = ["plain", "phrase", "name", "path", "placeholder", "frame"] as const;
export type SpanKind = (typeof SPAN_KINDS)[number];

// Every pattern here runs on one passage, whose length is bounded.
const STACK_FRAME =
  /^(?:at (?:async |new )?\S+(?: \[as \w+\])?(?: ?\(.*\)|:\d+)(?: \{| ~?\[.*\])?$|File "[^"]*", line \d+|from \S+:\d+:in |#\d+ +(?:0x|\/))/;
const QUOTED =
  /(?<![A-Za-z\d])(?:'[^']{1,200}'|"[^"]{1,200}"|`[^`']{1,200}[`']|‘[^‘’]{1,200}’|“[^“”]{1,200}”|«[^«»]{1,200}»)(?![A-Za-z\d])|「[^「」]{1,200}」/g;
const PLACEHOLDER = /<[\w.*-][\w .*-]{0,29}>|\$?\{\w{1,30}\}|%[a-z]\b|\$\w+/g;
const COMPOUND = /[/\\]?[\w~@+%-]+(?:(?:\.|[/\\]\.?|\\\\|:\/\/|:\\)[\w~@+%-]+)*/g;
/** Not "and/or" or "read-only", which are words. */
const PATH = /^~?[/\\]|\/.*\/|[.\\]|\d.*[/-]|[/-].*\d/;
/** MAC and IPv6 addresses, fingerprints. */
const HEX_GROUPS = /\b(?:[\da-f]{1,4}::?){3,}[\da-f]{1,4}\b/gi;
/** "ORA-00942" is joined as a host's name is, but it is a code. */
const HYPHENATED_CODE = /^[A-Z]{2,6}-\d{3,6}$/;

const isName = (quoted: string): boolean => quoted.split(" ").length <= 2;

/** With their quotes. */
export const quotedNames = (text: string): string[] => (text.match(QUOTED) ?? []).filter(isName);

/** For each character, its index in SPAN_KINDS. */
export function markSpans(text: string): Uint8Array {
  const marks = new Uint8Array(text.length);
  const mark = (kind: SpanKind, from: number, length: number): Uint8Array =>
    marks.fill(SPAN_KINDS.indexOf(kind), from, from + length);
  if (STACK_FRAME.test(text)) return mark("frame", 0, text.length);
  for (const { 0: span, index } of text.matchAll(QUOTED)) {
    mark(isName(span) ? "name" : "phrase", index, span.length);
  }
  for (const { 0: span, index } of text.matchAll(COMPOUND)) {
    if (PATH.test(span) && !HYPHENATED_CODE.test(span)) mark("path", index, span.length);
  }
  for (const { 0: span, index } of text.matchAll(HEX_GROUPS)) mark("path", index, span.length);
  for (const { 0: span, index } of text.matchAll(PLACEHOLDER)) mark("placeholder", index, span.length);
  return marks;
}
