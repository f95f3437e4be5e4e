// The hook runs this after every command, so it imports nothing that is slow to load.

import { outputLines } from "./output-lines.ts";

/** Whether output is worth a lookup when its exit status is not known. An error that a success follows is not. */
export function showsFailure(output: string): boolean {
  let failing = false;
  for (const { role } of outputLines(output)) {
    if (role === "closing") return true;
    failing = role === "error" || role === "suspect" || role === "frame" || (failing && role !== "success");
  }
  return failing;
}
