import { withoutBareNames } from "./bare-names.ts";
import { classifyLines, errorLineOf } from "./error-line.ts";
import { signatureOfLine } from "./signature-text.ts";

/**
 * The signatures under which to keep a tool's output, best first, with placeholders for what differs from run to run.
 * There are none when it names no cause. `title` is what the sender calls the problem.
 */
export function chooseSignatures(output: string, title = ""): string[] {
  const lines = classifyLines(output);
  const line = errorLineOf(lines);
  if (!line) return [];
  const signature = signatureOfLine(line.text);
  return [...new Set([signature, withoutBareNames(signature, lines, lines.indexOf(line), title)])];
}
