const TIME = String.raw`\d{1,2}:\d\d:\d\d(?:[.,:]\d{1,9})?(?: ?[AP]M)?(?:Z| ?[+-]\d\d:?\d\d| UTC)?`;
const DAY = String.raw`\d{4}[-/]\d\d[-/]\d\d|\d\d?/\d\d?/\d{2,4},?|(?:[A-Z][a-z]{2} ){1,2} ?\d{1,2}`;
const MOMENT = `(?:(?:${DAY})[T ]{1,2})?${TIME}`;
const PREFIX = new RegExp(
  String.raw`^(?:\[${MOMENT}(?: \d{4})?\]|time="[^"]{1,40}"|(?:\[(?=[^\]]{1,60}\]))?${MOMENT}(?=\s)|[EWF]\d{4} ${TIME} +\d+ \S+\]|\[ *\d+\.\d+\]|#\d+ \d+\.\d+)[\s:|-]*`,
);
const INNER_MOMENT = new RegExp(
  String.raw` ?(?:\[${MOMENT}\]|\[(?:main )?\d{4}-\d\d-\d\dT${TIME}\]|(?<=[\] ])\d{4}-\d\d-\d\d[T ]${TIME})`,
  "g",
);

/** A line as the tool would print it at another time. */
export function withoutTimestamps(line: string): string {
  const bare = line.trim().replace(/^[│┃|⎿●⏺✗✖✘×❌⨯ ]+|(?<=\S) {0,200}[│┃]$/gu, "");
  const opensBracket = /^\[[^\]]*\d:\d\d [A-Za-z]/.test(bare) && !/^\[[^\]]*(?:M|UTC)\]/.test(bare);
  const rest = bare.replace(PREFIX, "").replace(INNER_MOMENT, "").trim();
  return opensBracket && rest !== bare ? `[${rest}` : rest;
}

/** Frames, commands, source excerpts, progress, and the closing remarks that follow any failure. */
const INFORMS = [
  /^(?:at \S|File "|from \S+:\d|\d+: +\S|#\d+ +0x|goroutine \d|--> |\d+ +\||[|^~=]|\.\.\.|[$%>❯] |PS [A-Z]:|>>>|user@host|\/\/|# )/,
  /^(?:\[[^\]]{1,30}\] ?){0,2}\[?(?:INFO|DEBUG|TRACE|VERBOSE|NOTICE|LOG|note|help|hint|tip)\b|level["=:]{1,3}(?:info|debug|trace)|^npm (?:info|verb|http|notice|timing|sill)/i,
  /^(?:throw|raise|return|except|catch|if|const|let|var|import|def|func|fn|console\.|\}|assert )\b/,
  /^Traceback \(most|^During handling of|^The above exception|^stack backtrace|^Require stack|^error: (?:aborting due to|could not compile|the compiler unexpectedly)/,
  /complete log of this run|For more information|[Rr]e-?run with|^error when starting|^error during build:$|\b(?:0|no|without) (?:errors?|failed|failures)\b/,
  /^npm (?:ERR!|error)(?:$| (?:errno|syscall|path|cwd|at|command|node|npm|Found:|While resolving|Fix the|this command|to accept|For a full|\/)\b| {2})|^(?:code|errno|syscall):|ELIFECYCLE/,
];

/** Shapes that tools give to errors, and people do not give to sentences. */
const PRINTED = [
  /^(?:\[[^\]]{1,40}\] ?){0,3}(?:Uncaught (?:\(in promise\) )?|Unhandled [a-z]+\.? |Caused by: |Exception in thread "[^"]*" |E {2,})?[\w.$]{0,100}(?:Error|Exception|Exit|Interrupt|Expired)(?: \[\w+\]| \([^()]{1,60}\))?(?:: \S|$(?<=\w{3}(?:Error|Exception)))/,
  /^(?:[\w./\\()[\],:@-]{1,200}:? (?:- )?){0,2}(?:(?:fatal|internal|API|Fatal Python|Internal server|Parse|Build) )?(?:error|fatal|panic|failure)(?:\[\w+\]| [A-Z]{1,5}\d{3,5}| response from daemon)?: ?\S/i,
  /^(?:\[[^\]]{1,40}\] ?){0,2}(?:\[(?:[Ee]rror|ERROR|ERR|FATAL|emerg|crit)\]|(?:ERROR|ERR|FATAL|CRITICAL|FAILED)\b|npm (?:ERR!|error) |ERR_[A-Z_]+|E: )|level["=:]{1,3}(?:error|fatal)/,
  /^[a-z_]\w{0,40}(?:\.\w{1,40}){0,6}\.[A-Z][a-z]+[A-Z]\w{1,60}: \S/,
  /^thread '[^']*'(?: \(\d+\))? (?:panicked|has overflowed)|^Segmentation fault|^[\w./-]+: .{0,200}(?:command not found|No such file or directory|[Pp]ermission denied|Assertion .* failed)|^\S+\.go:\d+:\d+: /,
];

const FAILING =
  /\b(?:errors?|fail(?:ed|ure|s)?|fatal|denied|refused|cannot|can['’]t|could ?n[o'’]t|unable|invalid|not (?:found|allowed|permitted|supported|defined|recognized|a valid)|no such|unexpected(?:ly)?|unknown|undefined|unsupported|unauthorized|forbidden|timed out|timeout|exceeded|missing|blocked|rejected|aborted|killed|crashed|terminated|too (?:many|long|large)|out of|must|mismatch|limit reached|exit(?:ed)? (?:with )?(?:code|status))\b/i;

/** `printed` is an error by its shape; `failing` only by its words, which a sentence about an error has too. */
export function errorShape(line: string): "printed" | "failing" | "informs" | undefined {
  const start = line.slice(0, 400);
  if (INFORMS.some((pattern) => pattern.test(start))) return "informs";
  if (PRINTED.some((pattern) => pattern.test(start))) return "printed";
  return FAILING.test(start) || /\bE[A-Z]{4,}\b|\bSIG[A-Z]{3,4}\b/.test(start) ? "failing" : undefined;
}

/** Some tools log their failures at the debug level. */
export function isLoggedQuietly(line: string): boolean {
  return /^\[?debug\b.{0,200}(?:\bfailed\b|Error: )/i.test(line);
}

export function isWarning(line: string): boolean {
  return /^(?:\S{1,200} ){0,2}(?:\w{0,40}warning:|\[warn(?:ing)?\]) \S/i.test(line);
}

/** Whether a line outside a code block was pasted from a terminal. */
export function isOutput(line: string): boolean {
  const bare = withoutTimestamps(line);
  const shape = errorShape(bare);
  return shape === "printed" || (shape === "informs" && !/^[A-Z][a-z]+:? .*[.?!]$/.test(bare)) || bare !== line.trim();
}
