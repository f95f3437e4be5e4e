import { GRAMMAR, LABELS, setOf, stem } from "./vocabulary.ts";

/** Words that say that something failed, or which step did, and never why. */
const CLOSING_WORDS = setOf(`
  failed fail failing failure errored abort aborted aborting stop stopped stopping halted terminated exit exited exiting
  quit died gave giving up return returned ended completed complete finished incomplete unsuccessful unsuccessfully
  successfully occurred encountered detected found generated emitted reported thrown raised caught went wrong what
  something problem issue not unable non zero nonzero code status result previous previously above below following due
  because during after before one more other some all any total unexpected unexpectedly unknown
  build building built rebuild compile compiling compilation compiler configure configuring configuration evaluating
  execute executing execution run running ran start starting startup launch initialization install installing
  installation generate generating generation link linking linker ld make remade remake parse parsing processing
  command subcommand process subprocess sub child script lifecycle elifecycle task job step stage goal target recipe
  project package module application app program main thread test suite spec example check file line
  passed skipped ignored pending elapsed time duration summary short ms sec second
  traceback stack backtrace trace most recent call last output log detail called
  solve wheel push refs`);

/** What names the step that failed: anything in quotes or brackets, a path, a number, and a name after its noun. */
const VALUE =
  /(?<![\p{L}\d])(?:'[^']*'|"[^"]*"|`[^`']*[`']|‘[^‘’]*’)|\[[^[\]]*\]|\([^()]*\)|<[^<>]*>|(?<=\b(?:project|target|task|package|wheels? for|goal) )\S+/gu;
const IS_WORD = /^[\p{L}\p{M}]+(?:['’-][\p{L}\p{M}]+)*$/u;
const EDGE_PUNCTUATION = /^[^\p{L}\d/\\]+|(?<![^\p{L}\p{M}\d])[^\p{L}\p{M}\d]+$/gu;
/** The program or the class that only reports another's failure: "make[2]: ", "collect2: ", "CalledProcessError: ". */
const REPORTER = /^(?:[a-z][\w./+-]*(?:\[\d+\])?: (?=.* )|[\w.]*(?:Process|Command|Execution|Build)\w*: )/;
/** These say which error it is wherever they stand: TS2345, ENOENT, KeyError, an HTTP status, the exit code of a signal. */
const CODE =
  /\b(?:[A-Z]{1,7}-?\d{3,6}|E(?!RROR|XCEPTION|LIFECYCLE|XIT|XEC)[A-Z_]{4,}|SIG[A-Z]{3,4}|0x[8cC]0\w{6}|\w+[a-z](?:Error|Exception))\b|\b(?:code|status|Error):? \(?(?:129|1[3-9]\d|[45]\d\d|\d{4,})\b/;

function saysWhy(chunk: string): boolean {
  const word = chunk.replace(EDGE_PUNCTUATION, "");
  const isOwn = (part: string): boolean => ![CLOSING_WORDS, LABELS, GRAMMAR].some((set) => set.has(stem(part)));
  return IS_WORD.test(word.replaceAll("_", "-")) && word.toLowerCase().split(/[-_]/).some(isOwn);
}

/** False for a banner or a closing line, which any failure of its tool prints: "Build failed with 2 errors". */
export function namesCause(line: string): boolean {
  const message = line.replace(REPORTER, "");
  return (
    CODE.test(message) ||
    message
      .replace(VALUE, " ")
      .split(/\s|--|(?<=\p{L}{2})[:,，。、](?=\p{L})/u)
      .some(saysWhy)
  );
}
