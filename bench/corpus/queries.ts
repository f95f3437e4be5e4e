import { knownErrors, logLine, paste, unknownError } from "./errors.ts";
import { seeded } from "./random.ts";
import { problemId, SOLVED_EVERY } from "./records.ts";

/** A paste for each solved problem among the first `count`, with the id that is its right answer. */
export function knownQueries(count: number) {
  const random = seeded(3);
  return [...knownErrors(count)].flatMap((error, number) =>
    number % SOLVED_EVERY === 0 ? [{ ...paste(random, error), id: problemId(number) }] : [],
  );
}

export type Query = ReturnType<typeof knownQueries>[number];

/** Pastes that differ from known errors in a word or so, and that no record is about. */
export function unknownQueries(count: number) {
  const random = seeded(4);
  return Array.from({ length: count }, () => paste(random, unknownError(random)));
}

/** A log of just under 1 MB, with `text` three quarters of the way through. */
export function longLog(text: string) {
  const random = seeded(5);
  const lines: string[] = [];
  for (let bytes = text.length; bytes < 1_000_000 - 200; bytes += (lines.at(-1)?.length ?? 0) + 1) {
    lines.push(logLine(random));
  }
  return lines.toSpliced(Math.floor(lines.length * 0.75), 0, text).join("\n");
}
