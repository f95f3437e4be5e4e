import { HOME_PATH_RULES } from "../model/privacy/home-paths.ts";
import { namesCause } from "./closing-lines.ts";
import { ERROR_LABEL, EXCEPTION, LEADING_LABEL, LOCATION } from "./output-lines.ts";
import { tokenise } from "./tokens.ts";

const LONGEST_SIGNATURE = 300;

const THROWN = new RegExp(String.raw`${EXCEPTION.source}(?::| \[\w+\]:)`, "g");
/** The thread, the process and the logger's name, which a log puts between the severity and the message. */
const LOGGER =
  /^(?:(?:\[(?:main|[^\]]*[\d.][^\]]*)\]:?|\d[\d#]*:?|\*\d+|-+|>|:|Caused by:|[\w$]+(?:\.[\w$]+)+ +[-:])\s+)+(?=\S+ \S)/;
const ADVICE =
  /(?:(?<=[.?!])|[;,]) +\(?(?:Did you|Do you|Please|Try|See|Consider|Maybe|Perhaps|Check|Make sure|For more)\b.*| -> \[Help \d\]|(?<=^[^"]*(?:"[^"]*"[^"]*)*)",?\}?$| \{$/i;

/** Each value that differs from run to run, and what takes its place. Codes, versions and the names of files stay. */
const PLACEHOLDERS: [RegExp, string][] = [
  [/\b\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.,]*(?:Z|[+-][\d:]{4,5})?)?|\b\d\d:\d\d:\d\d(?:[.,]\d+)?\b/g, "<time>"],
  [
    /(?:file:\/\/|(?<![\w.:/<>~-])(?:~|\.\.?)?)\/(?=[\w.])(?!(?:usr|bin|etc|lib|dev|proc|sys|run|var\/run)\b)(?:[^\s'"`’:,;()[\]<>]*\/)?([^\s'"`’:,;()[\]<>/]*)/g,
    "<path>/$1",
  ],
  [/\b[A-Za-z]:\\(?:[^\\'"`:]*\\)*([^\s'"`:,;()[\]\\]*)/g, "<path>/$1"],
  [/<path>\/(?![A-Za-z_.-]*\.[a-z]\w*\b)[^\s'"`’:,;()[\]<>]*/g, "<path>"],
  [/\b(?:\d{1,3}\.){3}\d{1,3}\b/g, "<address>"],
  [
    /\b(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|0x(?![8c]0\w{6}\b)[\da-f]{3,}|(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,})\b/gi,
    "<id>",
  ],
];
const NUMBER = /(?<![\w.-])\d+(?:\.\d+(?= ?(?:m?s|sec|[kKMG]i?B)))?(?=(?:m?s|[kKMG]i?B?)?(?![\w-]|\.\d))/g;

/** The message without the places, loggers and wrappers that stand before it. */
function messageOf(line: string): string {
  const text = line.replace(LEADING_LABEL, "").replace(LOCATION, "");
  const starts = [text.search(ERROR_LABEL), ...[...text.matchAll(THROWN)].map(({ index }) => index)];
  const clauses = [...text.matchAll(/: /g)].map(({ index }) => index + 2);
  const wrapped = clauses.filter((at) => text.slice(0, at).split(" ").length > 4 && !namesCause(text.slice(0, at)));
  const start = Math.max(0, ...[...starts, ...wrapped].filter((at) => namesCause(text.slice(at))));
  return text.slice(start).replace(LEADING_LABEL, "").replace(LOGGER, "").replace(ADVICE, "");
}

function withPlaceholders(message: string): string {
  // Account names go first, since one with a space or a dot would not be read as a part of its path.
  const homeless = HOME_PATH_RULES.reduce(
    (text, { pattern }) => text.replace(pattern, (home, name) => `${home.slice(0, -name.length)}user`),
    message,
  );
  const text = PLACEHOLDERS.reduce((text, [value, placeholder]) => text.replace(value, placeholder), homeless);
  const codes = new Set(tokenise(text, 0).flatMap(({ kind, offset }) => (kind === "number" ? offset : [])));
  return text.replace(NUMBER, (number, offset) => (codes.has(offset) ? number : "<n>"));
}

/** An error's line as every run would print it. */
export function signatureOf(line: string): string {
  const text = withPlaceholders(messageOf(line)).replace(/\s+/g, " ");
  const end = text.lastIndexOf(" ", LONGEST_SIGNATURE);
  return text.length > LONGEST_SIGNATURE && end > 0 ? text.slice(0, end) : text;
}
