import { ERROR_LABEL, EXCEPTION, outputLines } from "../../matching/output-lines.ts";
import type { TextBlock } from "./blocks.ts";
import { isForeign } from "./sentences.ts";

// The matcher chooses the signature in a tool's output. This finds which parts of a block are a tool's output.

const SOURCE_CODE =
  /^(?:[cm]?[jt]sx?|javascript|typescript|py|python|rust|rs|go|c|cpp|cs|java|kotlin|ruby|php|sql|ya?ml|toml|ini|xml|html|css|vue|diff|dockerfile)$/;
export const NAMES_ERROR = /error|message|warning|denial|exception|fehler|meldung|erreur|错误|报错|エラー|ошибк/i;
const NARRATION =
  /\b(?:I|my|we|our|me|you)\b|^(?:It|When|After|If|Here|See|There|This|The same|None|No errors?)\b|[:?]$/;
const QUOTATION = /`([^`]{6,400})`|"([^"]{6,400})"|[“„]([^“”]{6,400})[”“]|«([^»]{6,400})»|「([^」]{6,400})」/g;
export const WHOLE_QUOTATION = /^(?:`[^`]+`|["“][^"”]+["”])\.?$/;
/** Where a printed error starts in the middle of a sentence, and where the sentence takes over again. */
const ERROR_START = new RegExp(
  `${EXCEPTION.source}(?::| \\[\\w+\\]:) |(?<![\\w-])(?:Error|ERROR|FATAL|fatal|panic|error\\[\\w+\\]): `,
);
const SENTENCE_RESUMES =
  /`|\. [A-Z]|\.$| (?:when|whenever|every time|and) (?:I|we|you)\b| (?:und|aber|et|mais|pero|mas) /;
const POINTS_ELSEWHERE = /\b(?:above|below|earlier|screenshots?|attached)\W*$/i;
const OTHER_SCRIPT = /(?:[^\p{sc=Latin}\P{L}]|[，。：])+/u;

/** `marked`: its shape says that it is an error. `worded`: its words do. `announced`: only the text around it does. */
export const CERTAINTY = ["marked", "worded", "announced"] as const;

export interface ToolOutput {
  text: string;
  certainty: (typeof CERTAINTY)[number];
  block?: TextBlock;
}

/** The chooser takes the line after a bare label for its message. */
const announced = (message: string): ToolOutput => ({ text: `error:\n${message}`, certainty: "announced" });

/** Text that its author set apart, in a fence, a quotation or quotes. */
function setApart(text: string, isAnnounced: boolean): ToolOutput[] {
  const roles = Array.from(outputLines(text), ({ role }) => role);
  const isMarked = roles.some(
    (role) => role === "error" || (roles.length > 1 && (role === "closing" || role === "frame")),
  );
  if (isMarked) return [{ text, certainty: "marked" }];
  if (roles.includes("suspect") || roles.includes("warning")) return [{ text, certainty: "worded" }];
  return isAnnounced && roles.length <= 3 && !text.startsWith("$ ") ? [announced(text)] : [];
}

/** A line that was pasted with no fence. Before its label stand only a time, a place or a program. */
export function isPastedLine(text: string): boolean {
  const [line] = outputLines(text);
  if (line && line.text !== text && /^\S*\d:\d\d/.test(text)) return true;
  if (!line || !["error", "closing", "detail", "frame"].includes(line.role) || /^(?:\S+ )?`/.test(line.text))
    return false;
  const label = [ERROR_START, ERROR_LABEL].map((start) => line.text.search(start)).find((at) => at >= 0);
  if (label === undefined) return !(line.role === "error" ? NARRATION : /^\p{Lu}\p{Ll}+ .*[.:!?]$/u).test(line.text);
  return /^(?:[!-~]*[^\p{L}\s] |[A-Z]+ |Uncaught |Caused by: |Exception in thread "[^"]*" ){0,5}$/u.test(
    line.text.slice(0, label),
  );
}

/** The errors that a sentence quotes, runs into, or gives after a colon or among words of another script. */
function quotedIn(text: string, isAnnounced: boolean): ToolOutput[] {
  const quotations = [...text.matchAll(QUOTATION)].flatMap(({ 0: whole, index }) => {
    const quoted = whole.slice(1, -1).trim();
    const isNamed =
      /\b(?:error|message|warning|fails with)s?(?: like| saying)?:? $/i.test(
        text.slice(Math.max(0, index - 30), index),
      ) || text.startsWith(" error", index + whole.length);
    const isMessage = quoted.split(" ").length > 2 || /^[A-Z][A-Z\d_]+$|: /.test(quoted);
    return isMessage && !/^(?:new )?[\w.]+\(.*\)$/.test(quoted)
      ? setApart(quoted, isNamed || (isAnnounced && WHOLE_QUOTATION.test(text)))
      : [];
  });
  if (quotations.length > 0) return quotations;
  const start = text.search(ERROR_START);
  if (start >= 0)
    return setApart(text.slice(start).split(OTHER_SCRIPT, 1)[0]?.split(SENTENCE_RESUMES, 1)[0]?.trim() ?? "", false);
  const [, lead = "", rest = ""] = /^([^:]{3,100}): (.{12,200})$/.exec(text) ?? [];
  const parts = OTHER_SCRIPT.test(text)
    ? text.split(OTHER_SCRIPT)
    : NAMES_ERROR.test(lead) || /^[a-z].*[^.]$/.test(rest)
      ? [rest]
      : [];
  return parts.flatMap((part) =>
    part.trim().split(" ").length > 2 && !NARRATION.test(part) ? setApart(part.trim(), false) : [],
  );
}

const errorsOfJsonLog = (code: string): string | undefined =>
  /^\[\s*\{/.test(code)
    ? code
        .match(/(?<="error": ?")(?:[^"\\]|\\[^n])+/g)
        ?.join("\n")
        .replace(/\\(.)/g, "$1")
    : undefined;

/** `intro` is the end of the line that announces the block, if one does. */
export function outputsInBlock(
  { type, text, joined, language = "" }: TextBlock,
  intro: string,
  isUnderErrors: boolean,
): ToolOutput[] {
  const isAnnounced = NAMES_ERROR.test(intro) || isUnderErrors;
  if (type === "code") {
    const isSource =
      SOURCE_CODE.test(language) && text.includes("\n") && !/^(?:Traceback|\S*(?:Error|Exception)\b.*: )/m.test(text);
    return isSource ? [] : setApart(errorsOfJsonLog(text) ?? text, isAnnounced);
  }
  if (type === "quote" && (isAnnounced || !/^(?:note|tip|warning|important)\b|^[^:]*`/i.test(text)))
    return setApart(text, isAnnounced);
  if (POINTS_ELSEWHERE.test(text)) return [];
  if (isPastedLine(text.split("\n", 1)[0] ?? "")) return setApart(text.replace(/ ?[，。].*/, ""), false);
  // A line of its own may be a message with no label, unless it reads as its author's sentence.
  const isSentence =
    NARRATION.test(text.slice(0, 80).trimEnd()) ||
    /:$|`|^["“]/.test(text) ||
    ERROR_START.test(text) ||
    (!intro && /^\w+ [^:]{60,}\.$/.test(text));
  const standsAlone =
    isAnnounced ||
    isForeign(intro) ||
    /\b(?:says|prints|shows|gets?|got|see|with|this)\b/.test(intro) ||
    (/^[a-z][ -~]{0,150}[^.!]$/.test(text) && (!joined || intro !== ""));
  const whole = standsAlone && !isSentence ? setApart(text, isAnnounced) : [];
  return whole.length > 0 ? whole : quotedIn(text, isAnnounced);
}

/** A line in the form `program: message`, alone or at the end of a shell session, is taken for its error. */
export function complaintIn({ type, text, language = "" }: TextBlock): ToolOutput[] {
  const code = type === "code" && !SOURCE_CODE.test(language) ? text : /^`([^`]+)`$/.exec(text)?.[1];
  const line = /^(?:[$%] .+\n(?:.*\n){0,20})?(.{0,100}\b[a-z][\w.-]*: \S+ \S+ .+)$/.exec(code ?? "")?.[1];
  return line ? [announced(line)] : [];
}

/** A heading may quote an error, or be one. On a page, so is one that starts with a code, or as a tool's message does. */
export function outputsInHeading(heading: string, isPage: boolean): ToolOutput[] {
  const quoted = isPastedLine(heading)
    ? setApart(heading, false)
    : quotedIn(heading.replace(/^Error: (?=["`“])/, ""), true);
  const startsAsMessage =
    /^(?:[A-Z]{1,8}[-_]?\d{3,6}\b|[A-Z]{2,}(?:_[A-Z\d]+)+\b|E[A-Z]{4,}\b|(?:Cannot|Could not|Unable to|Failed to|No such|Permission denied)(?: \S+){3})/;
  const isOwn = quoted.length === 0 && isPage && startsAsMessage.test(heading) && !NARRATION.test(heading);
  return isOwn ? [announced(heading.replaceAll("`", ""))] : quoted;
}
