import type { Step } from "./shell-steps.ts";

const setOf = (names: string): Set<string> => new Set(names.trim().split(/\s+/));

/** Programs that only show text or manage files. An error in their output is theirs only if it starts with their name. */
const UTILITIES = setOf(`
  cat zcat bzcat xzcat zstdcat tac bat batcat nl head tail less zless more grep egrep fgrep zgrep rg ag ack sed awk gawk cut tr
  sort uniq wc column fold fmt rev paste comm diff strings xxd od hexdump jq yq base64 iconv tee echo printf man history
  journalctl dmesg ls tree find fd file stat du df ps which type pwd date printenv cd pushd popd export set unset read for
  test [ [[ : true sleep wait clear mkdir touch cp mv rm ln chmod gzip gunzip casebook
  get-content gc select-string sls select-object select where-object get-childitem dir findstr write-output write-host
  out-string tee-object set-location`);

const SHOWING_COMMAND =
  /^(?:git (?:log|diff|show|blame|grep|status|reflog|shortlog|cat-file|stash (?:show|list))|(?:docker|podman|docker-compose)(?: \w+)? (?:logs|inspect|ps)|(?:kubectl|oc) (?:logs|describe|events|get events)|(?:gh|glab) \w+ (?:view|list|diff|checks|trace)|gh (?:api|search)|systemctl status|(?:pm2|heroku|fly|vercel) logs|aws logs) /;
const OPTION_WITH_VALUE =
  /^-[CcfnpHR]$|^--(?:namespace|context|file|git-dir|work-tree|kubeconfig|project-name|profile|repo)$/;
const ONLY_TELLS = /^--(?:help|version)$/;
const SETS_UP_SHELL = /^(?:source|\.) .*(?:activate|rc|env|profile|nvm\.sh)$/;

/** Whether a step does something that can fail with an error of its own. */
export function doesWork({ program, args }: Step): boolean {
  if (program === "exit") return /^[1-9]/.test(args[0] ?? "");
  if (UTILITIES.has(program) || args.some((arg) => ONLY_TELLS.test(arg))) return false;
  const operands = args.filter((arg, at) => !arg.startsWith("-") && !OPTION_WITH_VALUE.test(args[at - 1] ?? ""));
  const line = [program, ...operands.slice(0, 3)].join(" ");
  return !SHOWING_COMMAND.test(`${line} `) && !SETS_UP_SHELL.test(line);
}

/** Whether the line can end with 0 although a step that does work has failed. */
export function hidesStatus(steps: Step[]): boolean {
  const first = steps.findIndex(doesWork);
  const later = steps.slice(first);
  // In `make && cat log | tail`, the pipe cannot hide a failure of make.
  return later.some((step) => step.next !== "" && step.next !== "&&" && (step.next !== "|" || doesWork(step)));
}

/** What steps that do no work said of themselves, such as "sed: -e expression #1, char 3: unknown command". */
export function ownComplaints(steps: Step[], output: string, status: number | undefined): string {
  const names = new Set(steps.map(({ program }) => program));
  // Git ends with 128 after "fatal:", and a shell with 126 or 127 when it cannot start a program.
  const isOwn = (name: string): boolean =>
    names.has(name) || (status === 128 && name === "fatal") || ((status === 126 || status === 127) && /sh$/.test(name));
  const lines = output.split("\n");
  return lines.filter((line) => isOwn(/^(?:\/[\w/]*\/)?(\w+): /.exec(line)?.[1] ?? "")).join("\n");
}

/** What makes two runs the same command: the program and its operands, whatever the options, paths and variables. */
export interface CommandIdentity {
  /** The program, and the words that are operands for certain. */
  operands: string[];
  /** Those, and the words that may be an option's value. */
  words: string[];
}

const RUNS_A_SCRIPT = /^(?:(?:ba|z|da)?sh|source|\.)$/;
const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn|bun)$/;
const SAME_VERB: Record<string, string> = { i: "install", ci: "install", add: "install", t: "test" };

/** "./build.sh" is "build.sh", and "left-pad@1.3" and "numpy==2.0" are their packages. */
const plainWord = (word: string): string =>
  /\s/.test(word)
    ? word
    : (word.replace(/\/$/, "").split(/[\\/]/).at(-1) ?? "").replace(/(?<=\w)(?:@|[<>=~]=|<).*/, "").toLowerCase();

function identityOf({ program, args }: Step): CommandIdentity {
  const isManager = PACKAGE_MANAGER.test(program);
  const name = RUNS_A_SCRIPT.test(program) ? [] : [program.replace(/(?<=[a-z])[\d.]+$/, "")];
  const given = isManager
    ? args.filter((arg) => arg !== "run").map((arg) => (Object.hasOwn(SAME_VERB, arg) ? (SAME_VERB[arg] ?? arg) : arg))
    : args;
  const words = given.filter((arg) => !/^-|^\w+=(?!=)/.test(arg));
  const operands = words.filter((word) => !/^-[^=]*$/.test(given[given.indexOf(word) - 1] ?? ""));
  return { operands: [...name, ...operands.map(plainWord)], words: [...name, ...words.map(plainWord)] };
}

/** The work that a line waits for. What a pipe feeds is left out, as the program before it is the one of interest. */
export function commandsOf(steps: Step[]): CommandIdentity[] {
  const isFed = (at: number): boolean =>
    steps.slice(Math.max(at - 1, 0), at).some((step) => step.next === "|" && doesWork(step));
  return steps
    .filter((step, at) => doesWork(step) && step.next !== "&" && step.program !== "exit" && !isFed(at))
    .map(identityOf);
}

export function isSameCommand(failed: CommandIdentity, passed: CommandIdentity): boolean {
  // In `node -e SCRIPT` and `psql -c QUERY`, an option's value is all that tells one command from another.
  const wanted = failed.operands.length > 1 ? failed.operands : failed.words;
  return (
    wanted.every((word) => passed.words.includes(word)) && passed.operands.every((word) => failed.words.includes(word))
  );
}
