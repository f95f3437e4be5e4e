import { LRUCache } from "lru-cache";
import { saveTokenUse } from "../../store/access/tokens.ts";
import type { Services } from "../services.ts";

const PRECISION_MS = 5 * 60_000;
const MOST_TOKENS = 10_000;

/** The returned function notes that a token was used. It writes at most once in five minutes for each. */
export function tokenUseRecorder({ store, clock }: Services): (tokenId: string) => Promise<void> {
  const noted = new LRUCache<string, number>({ max: MOST_TOKENS });
  return async (tokenId) => {
    const now = clock();
    if (now.getTime() < (noted.get(tokenId) ?? 0) + PRECISION_MS) return;
    noted.set(tokenId, now.getTime());
    // A node on a replica cannot write, and that must not fail a read.
    await saveTokenUse(store.db, tokenId, now.toISOString()).catch(() => undefined);
  };
}
