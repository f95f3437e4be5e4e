import { classifyLines, errorLineOf } from "./error-line.ts";
import { findMatches } from "./find-matches.ts";
import type { SignatureMatch } from "./order-matches.ts";
import type { SignatureIndex } from "./signature-index.ts";

/**
 * The problem that a share joins: one that matches the `signatures` chosen from `output`, or else that error as it
 * was printed, with its hints. The warnings, wrappers and other errors beside it join nothing.
 */
export async function findKnownProblem(
  output: string,
  signatures: string[],
  index: SignatureIndex,
  pause: () => Promise<void>,
): Promise<SignatureMatch | undefined> {
  const lines = classifyLines(output);
  const error = errorLineOf(lines);
  const own = error ? lines.slice(lines.indexOf(error)).filter((line) => line === error || line.role === "detail") : [];
  for (const text of [...signatures, own.map(({ text }) => text).join("\n")]) {
    const [best] = await findMatches(text, index, { limit: 1, pause });
    if (best?.verdict === "match") return best;
  }
  return undefined;
}
