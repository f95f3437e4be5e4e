/** One program's run within a command line. */
export interface Step {
  /** Without its folder or extension. */
  program: string;
  args: string[];
  /** The operator after it: `&&`, `||`, `|`, `&` or `;`. Empty for the last. */
  next: string;
}

/** Scripts are written into files through longer lines than this, but what is run stands near the ends. */
const LONGEST_LINE = 20_000;
const DEEPEST_NESTING = 4;

const HERE_DOCUMENT = /<<-? ?(['"]?)(\w+)\1([^\n]*)\n([\s\S]*?)\n\t*\2(?=\n|$)/g;
const TOKEN =
  /#[^\n]*|(?:\d|&)?[<>]+&?[ \t]*(?:"[^"]*"|'[^']*'|[^\s;&|()<>]*)|&&|\|[|&]?|[;&\n()]|(?:\$\((?:[^()]|\([^()]*\))*\)|`[^`]*`|"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s;&|()<>])+/gs;
const OPERATORS: Record<string, string> = {
  "&&": "&&",
  "||": "||",
  "|": "|",
  "|&": "|",
  "&": "&",
  ";": ";",
  "\n": ";",
};
const NOT_A_WORD = /^(?:#|[\d&]?[<>]|[()]$)/;
const ASSIGNMENT = /^\w+=/;
const CAPTURE = /^\w+=\$\((.*)\)$/s;
const KEYWORD = /^(?:[!{}]|if|then|elif|else|fi|while|until|do|done)$/;

/** Programs that run the rest of their line: the words that say so, and their options that take a value. */
const WRAPPERS: [start: RegExp, valued: RegExp, operands?: number][] = [
  [/^(?:sudo|doas) /, /^-[ugCDhp]$|^--(?:user|group)$/],
  [/^(?:env|time|command|builtin|exec|nohup|nice|stdbuf|watch|busybox) /, /^-[uCn]$/],
  [/^xargs /, /^-[IndPLa]$/],
  [/^timeout /, /^-[sk]$/, 1],
  [
    /^(?:npx|bunx|uvx|(?:uv|poetry|pipenv|pdm) run|(?:npm|pnpm|yarn|bundle) exec) /,
    /^-p$|^--(?:package|with|from|python)$/,
  ],
  [/^(?:python[\d.]*|py) -m /, /^$/],
  [/^(?:docker|podman|docker.compose) exec /, /^-[euw]$|^--(?:user|env|workdir)$/, 1],
];
const SHELL = /^(?:(?:ba|z|da|k)?sh|pwsh|powershell|cmd)$/;
const SCRIPT_OPTION = /^(?:-[a-z]*c|-command|\/c)$/i;

const unquoted = (word: string): string =>
  word.replace(/"((?:\\.|[^"\\])*)"|'([^']*)'/gs, (_, double, single) => single ?? double.replaceAll('\\"', '"'));

const programName = (path: string): string =>
  (path.split(/[\\/]/).at(-1) ?? "").replace(/\.(?:exe|cmd|bat)$/i, "").toLowerCase();

function afterOptions(words: string[], valued: RegExp): string[] {
  let at = 0;
  while (words[at]?.startsWith("-")) at += valued.test(words[at] ?? "") ? 2 : 1;
  return words.slice(at);
}

/** The command line that a shell or `ssh` is given. */
function innerLine(program: string, args: string[]): string | undefined {
  const script = SHELL.test(program) ? args.findIndex((arg) => SCRIPT_OPTION.test(arg)) : -1;
  if (script >= 0) return args.slice(script + 1).join(" ");
  if (program === "ssh")
    return afterOptions(args, /^-[piloFJ]$/)
      .slice(1)
      .join(" ");
  return undefined;
}

function stepsOfWords(words: string[], next: string, depth: number): Step[] {
  const start = words.findIndex((word) => !ASSIGNMENT.test(word) && !KEYWORD.test(word));
  const [path, ...args] = start < 0 ? [] : words.slice(start);
  const program = programName(path ?? "");
  const line = path === undefined ? CAPTURE.exec(words.at(-1) ?? "")?.[1] : innerLine(program, args);
  if (line && depth > 0) return shellSteps(line, depth - 1).map((step) => ({ ...step, next: step.next || next }));
  if (path === undefined) return [];
  if (program === "kubectl" && args.includes("--") && depth > 0) {
    return stepsOfWords(args.slice(args.indexOf("--") + 1), next, depth - 1);
  }
  const opening = `${[program, ...args.slice(0, 2)].join(" ")} `;
  for (const [wrapper, valued, operands = 0] of depth > 0 ? WRAPPERS : []) {
    const spaces = wrapper.exec(opening)?.[0].match(/ /g)?.length;
    if (spaces) return stepsOfWords(afterOptions(args.slice(spaces - 1), valued).slice(operands), next, depth - 1);
  }
  return [{ program, args, next }];
}

/** The programs that a command line runs, in order, seen through `sudo`, `env`, `sh -c` and the like. */
export function shellSteps(line: string, depth = DEEPEST_NESTING): Step[] {
  const bounded = line.length > LONGEST_LINE ? line.slice(0, LONGEST_LINE / 2) + line.slice(-LONGEST_LINE / 2) : line;
  // A here-document is no list of commands. It becomes an argument, since another one makes another command.
  const flat = bounded.replace(
    HERE_DOCUMENT,
    (_, _quote, _end, rest, body) => ` '${body.replaceAll("'", "")}' ${rest}`,
  );
  const steps: Step[] = [];
  const words: string[] = [];
  for (const [token] of `${flat.replace(/\\\r?\n/g, " ")}\n`.matchAll(TOKEN)) {
    if (Object.hasOwn(OPERATORS, token)) steps.push(...stepsOfWords(words.splice(0), OPERATORS[token] ?? "", depth));
    else if (!NOT_A_WORD.test(token)) words.push(unquoted(token));
  }
  return steps.map((step) => (step === steps.at(-1) && step.next === ";" ? { ...step, next: "" } : step));
}
