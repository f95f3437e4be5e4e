import { exactKey, passageKeys } from "./keys.ts";
import type { SignatureIndex } from "./signature-index.ts";
import type { TokenisedText } from "./tokenised-text.ts";

/** A key with this many rows is too common to say which signature is meant. */
const ROWS_PER_KEY = 24;
/** Its rows still get a token vote, for when a whole family fits equally well. */
const SATURATED_VOTE = 0.01;
const MOST_CANDIDATES = 32;
/** How much each stronger vote of the same passage weakens a vote. */
const CROWDING = 0.1;
/** Each candidate is compared with the text around this many passages. */
const ANCHORS_PER_CANDIDATE = 2;

export interface SignatureCandidate {
  /** The text is this signature and nothing else. */
  exact: boolean;
  /** The passages that share most with the signature, best first. */
  anchors: number[];
}

interface Vote {
  id: number;
  anchor: number;
  strength: number;
}

/** Strongest first, and weakened down the list, so that one busy line does not crowd out the others. */
function votesOf(anchor: number, keys: number[], postings: Map<number, number[]>): Vote[] {
  const strengths = new Map<number, number>();
  for (const key of keys) {
    const ids = postings.get(key) ?? [];
    const strength = ids.length >= ROWS_PER_KEY ? SATURATED_VOTE : 1 / Math.sqrt(ids.length);
    for (const id of ids) strengths.set(id, (strengths.get(id) ?? 0) + strength);
  }
  return [...strengths]
    .sort(([idA, a], [idB, b]) => b - a || idA - idB)
    .slice(0, MOST_CANDIDATES)
    .map(([id, strength], position) => ({ id, anchor, strength: strength / (1 + position * CROWDING) }));
}

/** By id, the signatures that share the rarest keys with one of the passages at `anchors`. */
export async function candidatesFor(
  source: TokenisedText,
  anchors: number[],
  index: SignatureIndex,
): Promise<Map<number, SignatureCandidate>> {
  const exact = exactKey(source.passages);
  if (exact === undefined && anchors.length === 0) return new Map();
  const keys = anchors.map((anchor) => passageKeys(source.tokensAt(anchor), source.tokensAt(anchor + 1)));
  const postings = await index.postings([...new Set([exact ?? [], ...keys].flat())], ROWS_PER_KEY);
  const votes = anchors.flatMap((anchor, at) => votesOf(anchor, keys[at] ?? [], postings));
  votes.sort((a, b) => b.strength - a.strength || a.id - b.id || a.anchor - b.anchor);
  const chosen = new Map<number, SignatureCandidate>();
  for (const { id, anchor } of votes) {
    const known = chosen.get(id)?.anchors;
    if (known && known.length < ANCHORS_PER_CANDIDATE) known.push(anchor);
    if (!known && chosen.size < MOST_CANDIDATES) chosen.set(id, { exact: false, anchors: [anchor] });
  }
  for (const id of (exact !== undefined && postings.get(exact)) || []) chosen.set(id, { exact: true, anchors: [] });
  return chosen;
}
