import type { Config } from "../../config.ts";
import { describeBytes, LIMITS } from "../../model/limits.ts";
import type { Match } from "../../model/lookup/lookup.ts";
import { withClient } from "../connection/open.ts";
import { type ExitCode, type Paint, painter, printJson, printToStderr, UsageError } from "../output.ts";
import { headAndTail } from "./head-and-tail.ts";

interface Options {
  product?: string;
  productVersion?: string;
  limit?: number;
  json?: boolean;
}

const oneLine = (text: string): string => text.replace(/\s+/g, " ");

/** The brief's fence becomes a rule down the side, which keeps record text apart just as well. */
function briefLines(brief: string, paint: Paint): string[] {
  const lines = brief.trimEnd().split("\n");
  const fence = lines.findIndex((line) => line.startsWith("```"));
  const quoted = lines
    .slice(fence + 1, -1)
    .map((line) => `${paint("dim", "│")} ${paint(/^[A-Z].*:$/.test(line) ? "bold" : "reset", line)}`);
  return [...quoted, paint("reset", lines[0] ?? "")];
}

function describe(match: Match, inFull: boolean, paint: Paint): string {
  const { verdict, title, why, url, solution, brief } = match;
  const report =
    solution && `Then say how it went: casebook report ${solution.id} --revision ${solution.revision} --result …`;
  return [
    `${verdict === "match" ? paint(["bold", "green"], "MATCH") : paint(["bold", "yellow"], "POSSIBLE")}  ${paint("bold", oneLine(title))}`,
    paint("dim", `line ${why.line}: ${oneLine(why.excerpt)}`),
    ...(verdict === "possible"
      ? [paint("reset", `Only similar, so check before acting. The record's error: ${oneLine(why.signature)}`)]
      : []),
    ...(inFull ? briefLines(brief, paint) : []),
    paint("cyan", url),
    ...(inFull && report ? [paint("dim", report)] : []),
  ].join("\n");
}

export async function lookupCommand(config: Config, words: string[], options: Options): Promise<ExitCode> {
  const fromStdin = words.length === 0 || words.join() === "-";
  if (fromStdin && process.stdin.isTTY)
    throw new UsageError("Give the error as an argument, or pipe it in: npm test 2>&1 | casebook lookup");
  const { text, gap } = await headAndTail(
    fromStdin ? process.stdin : [Buffer.from(words.join(" "))],
    LIMITS.lookupBytes,
  );
  if (gap)
    printToStderr(
      `The input is past the limit of ${describeBytes(LIMITS.lookupBytes)}, so only its head and tail were looked up.`,
    );
  if (!text.trim()) printToStderr("The input is empty. Most tools print errors to stderr: add 2>&1 before the pipe.");

  const input = { text, product: options.product, version: options.productVersion, limit: options.limit };
  const reply = await withClient(config, (client) => client.lookup(input));
  for (const { why } of reply.matches) if (gap && why.line > gap.afterLine) why.line += gap.lines;

  const paint = painter(config);
  // Each error of the log gets one brief. Other records for the same line are only named.
  const isNewError = ({ verdict, why }: Match, index: number): boolean =>
    verdict === "match" && reply.matches.findIndex((other) => other.why.line === why.line) === index;
  const described = reply.matches.map((match, index) =>
    describe(match, index === 0 || isNewError(match, index), paint),
  );
  if (options.json) printJson(reply);
  else process.stdout.write(`${described.join("\n\n") || "No match: Casebook does not know this error."}\n`);
  return reply.verdict === "match" ? 0 : 1;
}
