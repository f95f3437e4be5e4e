import type { LookupReply, Match } from "../../model/lookup/lookup.ts";
import type { Paint } from "../output.ts";

const collapseSpaces = (text: string): string => text.replace(/\s+/g, " ");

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
    `${verdict === "match" ? paint(["bold", "green"], "MATCH") : paint(["bold", "yellow"], "POSSIBLE")}  ${paint("bold", collapseSpaces(title))}`,
    paint("dim", `line ${why.line}: ${collapseSpaces(why.excerpt)}`),
    ...(verdict === "possible"
      ? [paint("reset", `Only similar, so check before acting. The record's error: ${collapseSpaces(why.signature)}`)]
      : []),
    ...(inFull ? briefLines(brief, paint) : []),
    paint("cyan", url),
    ...(inFull && report ? [paint("dim", report)] : []),
  ].join("\n");
}

/** A lookup's reply for a person. */
export function describeReply({ matches, related = [] }: LookupReply, paint: Paint): string {
  // Each error of the log gets one brief. Other records for the same line are only named.
  const isNewError = ({ verdict, why }: Match, index: number): boolean =>
    verdict === "match" && matches.findIndex((other) => other.why.line === why.line) === index;
  const described = matches.map((match, index) => describe(match, index === 0 || isNewError(match, index), paint));
  const named = related.flatMap(({ title, url }) => [
    paint("reset", `  ${collapseSpaces(title)}`),
    paint("cyan", `  ${url}`),
  ]);
  return [
    described.join("\n\n") || "No match: Casebook does not know this error.",
    ...(named.length > 0 ? ["", paint("bold", "Related, by their words alone:"), ...named] : []),
  ].join("\n");
}
