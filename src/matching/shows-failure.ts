// The hook runs this after every command, so it imports nothing that is slow to load.

import { outputLines, PROGRAM } from "./output-lines.ts";

/** Whether output is worth a lookup when its exit status is not known. An error that a success follows is not. */
export function showsFailure(output: string): boolean {
  let failing = false;
  for (const { role } of outputLines(output)) {
    if (role === "closing") return true;
    failing = role === "error" || role === "suspect" || role === "frame" || (failing && role !== "success");
  }
  return failing;
}

/** "tar: …" is a complaint as a rule, whatever its words, but "make: Nothing to be done" is none. */
export function endsWithProgramMessage(output: string): boolean {
  const ending = [...outputLines(output.slice(-2000))].slice(-3);
  return ending.some(({ text, role }) => role === "plain" && PROGRAM.test(text));
}
