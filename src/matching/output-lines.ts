import { anyPattern } from "../model/text.ts";
import { causeWordsIn, POINTER } from "./closing-lines.ts";
import { FAILING } from "./failure-signs.ts";
import { passagesOf } from "./passages.ts";

export type LineRole =
  /** A label, an exception's name or a place in a file says that it is an error. */
  | "error"
  /** Only its words do, which a sentence about an error has too. */
  | "suspect"
  /** It says that something failed and not why: a banner, a wrapper, a summary, an exit status. */
  | "closing"
  | "warning"
  /** The summary of a step that went well. */
  | "success"
  | "frame"
  /** Source excerpts, hints, and what was logged as information. */
  | "detail"
  | "plain";

export interface OutputLine {
  /** Without what a CI service, a container or a logger put before it. */
  text: string;
  role: LineRole;
}

const TIME =
  /(?:\d{4}[-/]\d\d[-/]\d\d[T ]|[A-Z][a-z]{2} [ \d]\d |[IWEF]\d{4} )?\d\d?:\d\d:\d\d(?:[.,]\d+)?(?: ?[AP]M|Z| ?[+-]\d\d:?\d\d| UTC)?/
    .source;
const FRAMING = anyPattern([
  // A time, which in a saved CI log follows the names of the job and the step.
  new RegExp(String.raw`^(?:.{1,160}  (?=\d{4}-\d\d-\d\dT))?(?:\[[^\]]{0,12}${TIME}[^\]]{0,8}\]|${TIME})[\s:|-]*`),
  // A build step, a container, a task of a monorepo, or the far end of a push.
  /^(?:#\d+ +\d+\.\d+|#\d+(?= [A-Z]+\b)|\d+\.\d{3}|\[ *\d+(?:\.\d+)?\]|[a-z][\w.-]{1,60} +\||@?[\w/-]+:[a-z][\w:-]{0,40}:(?<!error:|warning:)|remote:)(?: +|$)/,
  // The edge of a box, and the note in which a compiler quotes its linker.
  /^(?:[│┃║╷╵⎿]|= note: )\s*/,
]);
const MOST_FRAMINGS = 4;

/** The message comes on a later line: after a colon, a place, a code, a count of errors, or the quote that opens a field of a log. */
export const HEADING =
  /(?::|\berror["\],]*|^\w+: \S+\.\w+:[\d:]+|error: \[[\w-]+\]|^\S+ in \S+ \d+:[\d-]+|[:=] ?"|\d \w+ errors? for \S+)$/i;
/** A heading may name its tool or its step: "CMake Error at CMakeLists.txt:3 (project):". */
const MOST_HEADING_WORDS = 2;
/** A wrapper names the command that it ran, which does not make that a cause. */
const WRAPPER =
  /(?:(?:run|exit|complete) successfully|exit (?:status|code):? (?:\d\d?|1[01]\d|12[0-8]|255))\)?\.?$|\w[:=] ?"$|": ?"$|\bfailed:$|\b\d+ \w+ errors? for \S+$/;

/** A severity at the start of a line. Tools such as npm, Maven and pytest put it on every line of a report. */
export const LEADING_LABEL =
  /^(?:(?:##)?\[(?:ERROR|[Ee]rror|FATAL|ERR)\]:?|(?:ERROR|FATAL|CRITICAL|SEVERE|(?:error|fatal)(?! [a-z]+\w* ))(?= (?!:|[A-Z]+\d+:|\d+(?: \(|: )))|[a-z]+ (?:ERR!|error(?= |$))|E(?= {2})|[Ee]:|[×✗✖✘❌⨯]|!(?= ))\s*/u;
/** "src/a.c:3:14: ", "a.ts(3,14): ", "A.java:[3,14] ", "a.rb:3:in 'main': ". */
export const LEADING_PLACE =
  /^\d+:\d+ +(?=error|warning)|^(?:[\w./-]+: ?)?(?:[A-Z]:)?[^\s:]+(?<!\b\d+)(?:(?::\d+){1,2}(?:-\d+)?:(?:in [`'][^']*':)?| ?: (?:line )?\d+:| ?\(\d+(?:[,:]\d+)*\) ?:|:\[\d+,\d+\]|:\d+:\d+(?: -)?|:\([.\w]+\+0x\w+\):) +/;

export const EXCEPTION = /(?<![\w.$\\/:-])(?:[\w$]+(?:\.|::|\\))*[A-Z]\w*(?:Error|Exception|Fault)\b/;
/** A severity anywhere in a line, with the code that may follow it. */
export const ERROR_LABEL = anyPattern(
  [
    /(?<![\w./'"`-])(?:(?:fatal|parse|syntax|runtime|internal) )?(?:error|fatal|panic|exception|failure|erreur|fehler|errore|erro|fout|błąd|ошибка|错误|錯誤|エラー|오류)(?: ?\[[\w-]+\]| [a-z]{0,7}\d{2,6}(?: \(\w+\))?)? ?:(?!:)/,
    /\[(?:error|fatal|emerg|crit|alert)\]|\b(?:level|severity)"?[=:] ?"?(?:error|fatal)/,
  ],
  "i",
);
const ERROR_MARK = anyPattern([
  new RegExp(String.raw`${EXCEPTION.source}(?::| \[\w+\]:|\(['"]|\)|$)`),
  /(?:^|\s)(?:ERROR|FATAL|CRITICAL|SEVERE|ERR_[A-Z_]+)\s|(?:^|: )\*\*\*? \S|^(?:\w+ )?[Ee]rror (?:in|at|on|from|response)\b|\bpanicked at\b/,
  /^(?:Caused by|Uncaught|Unhandled|Exception in thread)\b|^(?:what\(\)|cause): |^(?:\w+(?:\.|::))+[A-Z][a-z]+\w*: \S/,
  LEADING_PLACE,
  / at \S+ line \d+[.,]/,
  // A program's name and the number of its error: "curl: (52) ".
  /^[\w.-]+: \(\d+\)/,
]);
/** A program that gives its own name does so to complain, as a rule: "tar: ". */
export const PROGRAM = /^[a-z./][\w./+@-]*(?:\[\d+\]|\(\))?: \S/;

/** A person's words, a lone name, and a commit's subject. */
const NARRATION = /\b(?:I|[Ww]e|[Mm]y)(?:['’]\w+)? |^[a-z]+$|^[\da-f]{7,} |^\[[^\]]* [\da-f]{7,}\] | -m ["']/;

const WARNING =
  /^(?:\S+ ){0,4}?(?:\[(?:WARN(?:ING)?|[Ww]arn(?:ing)?)\]|WARN(?:ING)?\b|\w*[Ww]arning(?: ?\[[\w-]+\]| \w+\d| messages?)?:|[Dd]eprecated:|DEPRECATION)|^(?:[a-z]+ warn|(?:\d+:\d+ +)?warning|[Ww]:|\w+ Warning) |\blevel"?[=:] ?"?warn/;

const SUCCESS = anyPattern(
  [
    /^(?:\W*|\[\w+\] )(?:build succe|built (?:in|target) |build files have been written|compiled successfully|success!|successfully (?:built|installed|compiled)|finished .* target|up to date|added \d+ packages?|all tests (?:passed|successful)|ok(?: \(\d+ tests?.*)?$|ok {2,}\S|pass(?:$|: ))/,
    /^(?!.*\b(?:[1-9]\d* (?:fail|error)|(?:failures|errors|failed): +[1-9])).*\b(?:\d+ pass(?:ed|ing)|(?:0|no) (?:\S+\(s\) )?(?:failures|errors?|failed)|(?:failures|failed|errors): +0)\b/,
  ],
  "i",
);

const STACK_FRAME =
  /^(?:at \S.*[\d)\]{]$|File "|from \S+:\d|#\d+ +\S+(?: in |\(|$)|goroutine \d|\d+ \(\S|@ \S|\.\.\. \d+ |❯ |\S+:\d+:? in \S+$|\S+:\d+: (?:\w+Error|in (?:function|main|method|local|upvalue).*)$|\[C\]: |while executing$|invoked from within$|\(file ")/;

const DETAIL = anyPattern([
  // Headings between rules.
  /^([_-])\1{2,} .* \1{3,}$/,
  // Source excerpts, commands and their options.
  /^--?\w[\w-]* {2}/,
  /^(?:>? ?\d+ *[|│]|[|^~=] |[|^~]+$|-->|[$+] |> {2}|##\[(?:group|command|debug)|\/\/|(?:throw|raise|return|except|catch|if|const|let|var|import|def|assert) (?!.*: \w+ \w+ ))/,
  // Hints and information.
  /^(?:\S+ ){0,3}?(?:\[(?:INFO|DEBUG|TRACE|[Ii]nfo|debug|notice)\]|(?:INFO|DEBUG|TRACE|NOTICE)\b|(?:[Nn]ote|[Hh]elp|[Hh]int|HINT|[Tt]ip|DETAIL|CONTEXT|LINE \d+):)|^(?:[a-z]+ )?(?:info|verbose|notice) |^npm http |\blevel"?[=:] ?"?(?:info|debug|trace)/,
  // Advice.
  /^(?:> |\d+\. )?(?:See|Please|Try|Run|Re-?run|Visit|Learn more|Read more|Use(?! of)|Did you|Require stack|In file included)\b/,
  POINTER,
  // The names of tests, the probes of a configure script, and the fields of an error object.
  /^(?:[✓✔√]|ok \d|PASS|=== |---? |checking |std(?:out|err) \| |test \S+ \.\.\. )|\bPASSED\b|^(?:code|errno|syscall|path|cwd|command|signal|workspace|location)(?::? \S+$| sh -c )|^Emitted 'error'/,
]);
/** A test runner's line for a test that failed. The test's name says nothing of why. */
export const FAILED_TEST =
  /^(?:--- FAIL|FAIL(?:ED)?:? +(?!to |.*(?:Error|Exception): (?!.*\.{3}$))\S|ERROR: \w+ \([\w.]+\)$|not ok \d|[×✗✕✖●] .*(?: [>›] |\dms\)?$))|\s(?:FAILED|<<< (?:FAILURE|ERROR)!)(?: +[[(].*)?$/;

export function withoutFraming(line: string): string {
  let text = line;
  for (let count = 0; count < MOST_FRAMINGS && FRAMING.test(text); count++) text = text.replace(FRAMING, "");
  return text;
}

export function lineRoleOf(text: string): LineRole {
  const message = text.replace(LEADING_LABEL, "");
  const isMarked = message !== text || ERROR_LABEL.test(text) || ERROR_MARK.test(text);
  if (!isMarked && SUCCESS.test(text)) return "success";
  if (FAILED_TEST.test(text)) return "closing";
  if (STACK_FRAME.test(message)) return "frame";
  if (DETAIL.test(message)) return message === text ? "detail" : "closing";
  if (WARNING.test(text)) return "warning";
  if (!isMarked && (!FAILING.test(text) || NARRATION.test(text))) return "plain";
  const words = WRAPPER.test(text) ? 0 : causeWordsIn(message.replace(LEADING_PLACE, ""));
  if (words <= (HEADING.test(text) && !/ error$/i.test(text) ? MOST_HEADING_WORDS : 0)) return "closing";
  return isMarked || PROGRAM.test(text) ? "error" : "suspect";
}

/** Each line of a tool's output, with the part that it plays. */
export function* outputLines(output: string): Generator<OutputLine> {
  for (const passage of passagesOf(output)) {
    const text = withoutFraming(passage.text);
    if (text !== "") yield { text, role: lineRoleOf(text) };
  }
}
