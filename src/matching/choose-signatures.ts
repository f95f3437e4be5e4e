import { namesCause } from "./closing-lines.ts";
import { type LineRole, type OutputLine, outputLines } from "./output-lines.ts";
import { signatureOf } from "./signature-text.ts";

/** Errors with more plain lines than this between them belong to different steps of a run. */
const LONGEST_GAP = 12;
/** How far a message may stand from the line that announces it. */
const REACH = 3;

/** What follows one of these is nearer to the cause than what came before, or has replaced it. */
const LEADS_TO_CAUSE = /^(?:Caused by|\[cause\]|---> |During handling of|The above exception|> )/;
const ANNOUNCES = /:$|[:=] ?"$|^\S*(?:error|fatal)\S*$/i;

const isCause = ({ text, role }: OutputLine): boolean =>
  role !== "detail" && role !== "success" && role !== "closing" && namesCause(text);

/** A line that only announces an error makes one of the message after it: "error during build:". */
function withAnnouncedErrors(lines: OutputLine[]): OutputLine[] {
  let announced = 0;
  return lines.map((line) => {
    const isMessage = announced > 0 && isCause(line) && line.role !== "warning";
    const announces = line.role === "closing" && (ANNOUNCES.test(line.text) || LEADS_TO_CAUSE.test(line.text));
    announced = announces ? REACH : isMessage || line.role === "detail" ? 0 : announced - 1;
    return isMessage ? { ...line, role: "error" } : line;
  });
}

/** The first line with this role in the last run of them, or the root of its chain of causes. */
function leadingLine(lines: OutputLine[], role: LineRole): OutputLine | undefined {
  let chosen: OutputLine | undefined;
  let gap = 0;
  let chained = false;
  for (const [at, line] of lines.entries()) {
    const nests = line.text.startsWith("> ");
    if (nests ? chosen && chosen === lines[at - 1] : LEADS_TO_CAUSE.test(line.text)) chained = true;
    if (line.role === role || (chained && nests && isCause(line))) {
      if (!chosen || chained || gap > LONGEST_GAP) chosen = line;
      [gap, chained] = [0, false];
    } else if (line.role === "plain") gap += 1;
    else if (line.role === "success") gap = Number.POSITIVE_INFINITY;
  }
  return chosen;
}

/** The line that says what went wrong. */
export function errorLineOf(lines: OutputLine[]): OutputLine | undefined {
  const lastStep = lines.slice(lines.findLastIndex(({ role }) => role === "success") + 1);
  const failed = lines.some(({ role }) => role === "closing");
  const among = (some: OutputLine[]) => leadingLine(some, "error") ?? leadingLine(some, "suspect");
  if (!failed) return among(lastStep) ?? leadingLine(lastStep, "warning");
  return among(lastStep) ?? among(lines);
}

export const readOutput = (output: string): OutputLine[] => withAnnouncedErrors([...outputLines(output)]);

/**
 * The signatures under which to keep a tool's output, best first, with placeholders for what differs from run to run.
 * There are none when it names no cause.
 */
export function chooseSignatures(output: string): string[] {
  const line = errorLineOf(readOutput(output));
  return line ? [signatureOf(line.text)] : [];
}
