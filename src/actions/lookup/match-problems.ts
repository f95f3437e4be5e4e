import { setImmediate } from "node:timers/promises";
import { findMatches } from "../../matching/find-matches.ts";
import type { SignatureMatch } from "../../matching/order-matches.ts";
import type { Db } from "../../store/engine/sql.ts";
import { indexesFor } from "../../store/lookup/pending-signatures.ts";

/** The problems that `text` shows, best first. */
export async function matchProblems(
  db: Db,
  text: string,
  options: { product?: string; limit: number },
): Promise<SignatureMatch[]> {
  let similar: SignatureMatch[] = [];
  for await (const index of indexesFor(db, text)) {
    const found = await findMatches(text, index, { ...options, pause: setImmediate });
    if (found[0]?.verdict === "match") return found;
    if (similar.length === 0) similar = found;
  }
  return similar;
}
