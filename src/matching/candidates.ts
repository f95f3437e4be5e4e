import { passageKeys } from "./keys.ts";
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
/** Beside those, this many of the signatures that are the shortest under keys of at least `rows` rows. */
const SHORTEST = { candidates: 6, rows: 4 };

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

/**
 * Longer signatures that contain a short one share all its keys, and may outvote it. It is the first row of those
 * keys, so it gets a vote for each.
 */
function votesForShortest(anchor: number, keys: number[], postings: Map<number, number[]>): Vote[] {
  const strengths = new Map<number, number>();
  for (const key of keys) {
    const ids = postings.get(key) ?? [];
    const [first] = ids;
    if (first !== undefined && ids.length >= SHORTEST.rows) strengths.set(first, (strengths.get(first) ?? 0) + 1);
  }
  return [...strengths].map(([id, strength]) => ({ id, anchor, strength }));
}

/** The anchors of the `most` signatures with the strongest votes, by id. */
function elect(votes: Vote[], most: number): Map<number, number[]> {
  const chosen = new Map<number, number[]>();
  for (const { id, anchor } of votes.sort((a, b) => b.strength - a.strength || a.id - b.id || a.anchor - b.anchor)) {
    const known = chosen.get(id);
    if (known && known.length < ANCHORS_PER_CANDIDATE) known.push(anchor);
    if (!known && chosen.size < most) chosen.set(id, [anchor]);
  }
  return chosen;
}

/**
 * By id, the signatures that have the text's `exact` key or share the rarest keys with one of the passages at
 * `anchors`, each with the passages that share most with it.
 */
export async function candidatesFor(
  source: TokenisedText,
  anchors: number[],
  exact: number | undefined,
  index: SignatureIndex,
): Promise<Map<number, number[]>> {
  if (exact === undefined && anchors.length === 0) return new Map();
  const keys = anchors.map((anchor) => passageKeys(source.tokensAt(anchor), source.tokensAt(anchor + 1)));
  const postings = await index.postings([...new Set([exact ?? [], ...keys].flat())], ROWS_PER_KEY);
  const votes = (voting: typeof votesOf): Vote[] =>
    anchors.flatMap((anchor, at) => voting(anchor, keys[at] ?? [], postings));
  const pasted = (exact !== undefined && postings.get(exact)) || [];
  return new Map([
    ...pasted.map((id): [number, number[]] => [id, anchors.slice(0, ANCHORS_PER_CANDIDATE)]),
    ...elect(votes(votesForShortest), SHORTEST.candidates),
    ...elect(votes(votesOf), MOST_CANDIDATES),
  ]);
}
