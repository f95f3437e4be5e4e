import { errorShape, isLoggedQuietly, isOutput, isWarning, withoutTimestamps } from "./error-lines.ts";
import type { Line } from "./lines.ts";
import type { Section } from "./outline.ts";

const MOST_SIGNATURES = 5;
const LONGEST = 1000;

const SOURCE_CODE =
  /^(?:[cm]?[jt]sx?|javascript|typescript|py|python|rust|rs|go|c|cpp|java|ruby|php|ya?ml|toml|html|css|vue|diff|dockerfile)$/;
const NAMES_ERROR =
  /\b(?:errors?|messages?|denial|exception|verbatim|fail(?:s|ed|ing|ure)?|crash\w*|output|says?|shows?|prints?|gets?|got|getting|throws?|warning|returns?|dies|exits)\b/i;
const QUOTED =
  /\b(?:(?:errors?|message)(?: like| saying)?|(?:fail|crash|die|exit|abort|stop)\w{0,3} with|throws?|raises?|says|saying|shows|prints|reports|gets?|got|getting):? (?:an? |the )?(?:`([^`]{12,400})`|["“]([^"”]{12,400})["”])/gi;

/** The lower the rank, the surer that the text is an error as printed. */
type Found = [rank: number, text: string];
const [PRINTED, SET_APART, IN_PROSE, GUESSED] = [1, 2, 3, 4];

/** Joins a message that its tool breaks after a colon, and unpacks errors that were logged as JSON. */
function rowsOf({ text }: Line): string[] {
  const logged = [...text.matchAll(/"error": ?"((?:[^"\\]|\\[^n]){12,1000})(?:"|\\n)/g)];
  if (/^\[\s*\{/.test(text) && logged.length > 0) return logged.map(([, error = ""]) => error.replace(/\\(.)/g, "$1"));
  const rows = text.replace(/(?<=panicked at \S{1,200}:)\n/g, " ").split("\n");
  return rows.map((row) => withoutTimestamps(row.replace(/^(`+)([^`]+)\1$/, "$2"))).filter((row) => row.length >= 8);
}

/** Words that only a report's author would use. */
function isNarration(text: string): boolean {
  return (
    /^(?:\(|(?:I|We|It|When|After|Here|See|None|Nothing|No errors?|There)\b)|\b(?:I|my|we) /.test(text.slice(0, 80)) ||
    text.endsWith(":")
  );
}

/** A whole sentence, which outside a code block and unannounced is more likely about an error than one itself. */
function isSentence(text: string): boolean {
  const readsAsProse =
    /^(?:The|This|That|An?|Every|Both|These) /.test(text) || (text.endsWith(".") && text.split(" ").length > 12);
  return readsAsProse && !text.includes(": ");
}

interface Setting {
  isPasted: boolean;
  /** The line before it ends in a colon and speaks of an error or of output. */
  isAnnounced: boolean;
  /** Its heading or the line before it says that it is an error. */
  isNamed: boolean;
}

function rankOf(row: string, { isAnnounced, isNamed, ...setting }: Setting): number | undefined {
  const isPasted = setting.isPasted || /^[a-z][\w.-]{1,30}: .{0,200}: /.test(row);
  const shape = errorShape(row);
  if (shape === "printed") return PRINTED;
  if (shape === "informs") return isLoggedQuietly(row) ? GUESSED : undefined;
  if (isPasted && !shape && isWarning(row)) return GUESSED;
  if (!isPasted && (isNarration(row) || !(isAnnounced || (isNamed && !isSentence(row))))) return undefined;
  if (shape === "failing") return SET_APART;
  return isNamed && (isPasted || isAnnounced) ? GUESSED : undefined;
}

function foundIn(line: Line, { role }: Section, intro: string): Found[] {
  if (/paraphras|something like|roughly|from memory|\bexpected/i.test(intro)) return [];
  const rows = rowsOf(line);
  const mayBeOutput = role !== "environment" && !SOURCE_CODE.test(line.language ?? "");
  const lastWords = intro.replace(/\([^()]*\)/g, "").slice(-80);
  const setting = {
    isPasted: mayBeOutput && (line.type === "code" || line.type === "quote" || isOutput(line.text)),
    isAnnounced:
      mayBeOutput && line.type === "text" && (NAMES_ERROR.test(lastWords) || (role === "errors" && intro !== "")),
    isNamed: mayBeOutput && rows.length <= 2 && (role === "errors" || /error|warning/i.test(lastWords)),
  };
  const found = rows.flatMap((row): Found[] => {
    const rank = rankOf(row, setting);
    return rank ? [[role === "steps" && rank === SET_APART ? GUESSED : rank, row]] : [];
  });
  return found.length > 0 || line.type === "code" ? surest(found) : quotedIn(line.text);
}

/** The best rank alone, or every rank up to `atLeast`. */
function surest(found: Found[], atLeast = PRINTED): Found[] {
  const best = found.reduce((least, [rank]) => Math.min(least, rank), GUESSED);
  return found.filter(([rank]) => rank <= Math.max(best, atLeast)).sort(([a], [b]) => a - b);
}

function quotedIn(text: string): Found[] {
  const spans = [...text.matchAll(/`([^`]{12,400})`|["“]([^"”]{12,400})["”]/g)].map(
    ([, code, quote]) => code ?? quote ?? "",
  );
  const announced = [...text.matchAll(QUOTED)].map(([, code, quote]) => code ?? quote ?? "");
  const runIn =
    /\b(?:with|get|got|throws|raises|see):? ((?:\w{2,40}Error|Error|error|fatal|panic): [^`]{8,300}?)(?:\. [A-Z]|\.?$)/.exec(
      text,
    )?.[1];
  return [
    ...[...spans, runIn ?? ""].filter((span) => errorShape(span) === "printed"),
    ...announced.filter((span) => span.includes(" ") && errorShape(span) === "failing"),
  ].map((span) => [IN_PROSE, span]);
}

function foundInSection(section: Section): Found[] {
  if (["expected", "wish", "workaround", "tried"].includes(section.role)) return [];
  return section.lines.flatMap((line, index) => {
    const previous = section.lines[index - 1];
    const introduces = previous && previous.type !== "code" && previous.text.endsWith(":");
    return foundIn(line, section, introduces ? previous.text.slice(-300) : "");
  });
}

/** A long reason is written anew for each case, so the sentence before it is a signature of its own. */
function withFixedPart(signature: string): string[] {
  const fixed = /^(.{30,200}?\.) (?:Reason|Details): .{100}/.exec(signature)?.[1];
  return fixed ? [signature, fixed] : [signature];
}

/** Each once, also where only a number differs or one is a part of another. */
function distinct(texts: string[]): string[] {
  const kept: string[] = [];
  const masked = (text: string): string => text.replace(/(?<![A-Za-z\d])\d{4,}|:\d+/g, "0");
  for (const text of texts.slice(0, 500)) {
    const twin = kept.some((other) => masked(other).includes(masked(text)) || masked(text).includes(masked(other)));
    if (!twin && kept.length < MOST_SIGNATURES) kept.push(text);
  }
  return kept;
}

/** The errors in one post, as printed. Guesses count only where it holds nothing surer. */
export function signaturesIn(sections: Section[]): string[] {
  const found = surest(sections.flatMap(foundInSection), SET_APART);
  return distinct(found.map(([, text]) => text.slice(0, LONGEST).toWellFormed())).flatMap(withFixedPart);
}
