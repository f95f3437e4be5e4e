import { opensClause } from "./clauses.ts";
import { isClosingLine } from "./closing-lines.ts";
import { lineRoleOf } from "./output-lines.ts";
import { passagesOf } from "./passages.ts";
import type { IndexedSignature } from "./signature-index.ts";
import { quotedNames } from "./spans.ts";
import { isControlCharacter, isVariable, tokenise, type WordToken, weightOf } from "./tokens.ts";
import { REASON_LABELS } from "./vocabulary.ts";

/** A signature, read for comparison. */
export interface ParsedSignature {
  /** Without its closing lines, unless it has no others. */
  tokens: WordToken[];
  /** What follows "Reason:", which may differ. */
  reason: WordToken[];
  /** The quoted names and control characters that are the error itself, as written. */
  requiredNames: Set<string>;
  /** It holds concrete values, so it was pasted and its words are exact; others are often paraphrased. */
  pasted: boolean;
  /** It was pasted from a log, and nothing in it tells of a failure. */
  event: boolean;
  /** Any failure of its tool may print it. */
  closing: boolean;
}

/** "Failed. Reason: disk full" is nothing without its reason, so this much must come before a variable one. */
const LEAST_BEFORE_REASON = 3;
/** A title this long that a signature starts with was cut from it. */
const LEAST_CUT_TITLE = 80;
const NULL_NAME = /^.(?:NoneType|None|null|nil|undefined).$/;

function reasonStart(tokens: WordToken[]): number {
  const at = tokens.findIndex(
    (token, at) => REASON_LABELS.has(token.text) && opensClause(token) && /^ ?[:=]/.test(tokens[at + 1]?.before ?? ""),
  );
  return at > 0 && weightOf(tokens.slice(0, at)) >= LEAST_BEFORE_REASON ? at : tokens.length;
}

/** A value that only a run of the tool gives: not a line number, which examples have too, nor the 8 of "utf-8". */
function isConcrete(token: WordToken, at: number, tokens: WordToken[]): boolean {
  const { kind, text, before } = token;
  if (kind === "path" && before === "=") return true;
  if (!isVariable(token) || !/^\d|\d\d/.test(text) || /['"`]/.test(before)) return false;
  const previous = tokens[at - 1]?.text ?? "";
  const isLineNumber = previous === "line" || (at === tokens.length - 1 && before === ":" && /^\D/.test(previous));
  return !isLineNumber && !(before === "-" && /^\D+$/.test(previous));
}

const isOneLetterPlaceholder = ({ kind, text, before }: WordToken): boolean =>
  kind === "placeholder" && text.length === 1 && before !== "=";

/** Lower case, with one space around each word. */
const spacedWords = (text: string): string =>
  ` ${text
    .toLowerCase()
    .match(/[\p{L}\d_]+/gu)
    ?.join(" ")} `;

/** The names that the title singles out. A title that was copied from the signature holds them all and means none. */
function namesInTitle(names: string[], signature: string, title: string): string[] {
  if (names.length === 0) return [];
  const [titleWords, signatureWords] = [spacedWords(title), spacedWords(signature)];
  const isCut = title.length >= LEAST_CUT_TITLE && signatureWords.startsWith(titleWords.trimEnd());
  if (isCut || titleWords === signatureWords) return [];
  // A title may use a word such as "error" or "type" in its everyday sense, so such a name needs its quotes there.
  const isEveryday = (name: string): boolean =>
    tokenise(name.slice(1, -1), 0).every(({ weight }) => weight > 0 && weight < 1);
  return names.filter((name) => (isEveryday(name) ? title.includes(name) : titleWords.includes(spacedWords(name))));
}

export function parseSignature({ text, title }: IndexedSignature): ParsedSignature {
  const lines = Array.from(passagesOf(text), (passage) => passage.text);
  const causes = lines.filter((line) => !isClosingLine(line));
  const all = (causes.length > 0 ? causes : lines).flatMap(tokenise);
  const tokens = all.slice(0, reasonStart(all));
  const names = lines.flatMap(quotedNames);
  const required = [...names.filter((name) => NULL_NAME.test(name)), ...namesInTitle(names, text, title)];
  const pasted = tokens.some(isConcrete) && !tokens.some(isOneLetterPlaceholder);
  return {
    tokens,
    reason: all.slice(tokens.length),
    requiredNames: new Set(
      [
        ...required.flatMap((name) => tokenise(name, 0)),
        ...tokens.filter(({ written }) => isControlCharacter(written)),
      ].map(({ written }) => written),
    ),
    pasted,
    event: pasted && lines.every((line) => lineRoleOf(line) === "plain"),
    closing: causes.length === 0,
  };
}
