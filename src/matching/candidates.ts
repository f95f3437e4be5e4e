import { exactKey, passageKeys } from "./keys.ts";
import type { SignatureIndex } from "./signature-index.ts";
import type { Reading } from "./tokenised-text.ts";

/** A key with this many rows is too common to say which signature is meant. */
const ROWS_A_KEY = 24;
/** Its rows still get a token vote, for when a whole family fits equally well. */
const SATURATED_VOTE = 0.01;
const MOST_CANDIDATES = 32;
/** How much each stronger vote of the same passage weakens a vote. */
const CROWDING = 0.1;
/** Each candidate is compared with the text around this many passages. */
const PLACES_A_CANDIDATE = 2;

export interface Candidate {
  /** The text is this signature and nothing else. */
  exact: boolean;
  /** The passages that share most with the signature, best first. */
  places: number[];
}

interface Vote {
  id: number;
  place: number;
  strength: number;
}

/** Strongest first, and weakened down the list, so that one busy line does not crowd out the others. */
function votesOf(place: number, keys: number[], postings: Map<number, number[]>): Vote[] {
  const strengths = new Map<number, number>();
  for (const key of keys) {
    const ids = postings.get(key) ?? [];
    const strength = ids.length >= ROWS_A_KEY ? SATURATED_VOTE : 1 / Math.sqrt(ids.length);
    for (const id of ids) strengths.set(id, (strengths.get(id) ?? 0) + strength);
  }
  return [...strengths]
    .sort(([idA, a], [idB, b]) => b - a || idA - idB)
    .slice(0, MOST_CANDIDATES)
    .map(([id, strength], position) => ({ id, place, strength: strength / (1 + position * CROWDING) }));
}

/** By id, the signatures that share the rarest keys with one of the passages at `places`. */
export async function candidatesFor(
  reading: Reading,
  places: number[],
  index: SignatureIndex,
): Promise<Map<number, Candidate>> {
  const exact = exactKey(reading.passages);
  if (exact === undefined && places.length === 0) return new Map();
  const keys = places.map((place) => passageKeys(reading.tokensAt(place), reading.tokensAt(place + 1)));
  const postings = await index.postings([...new Set([exact ?? [], ...keys].flat())], ROWS_A_KEY);
  const votes = places.flatMap((place, at) => votesOf(place, keys[at] ?? [], postings));
  votes.sort((a, b) => b.strength - a.strength || a.id - b.id || a.place - b.place);
  const chosen = new Map<number, Candidate>();
  for (const { id, place } of votes) {
    const known = chosen.get(id)?.places;
    if (known && known.length < PLACES_A_CANDIDATE) known.push(place);
    if (!known && chosen.size < MOST_CANDIDATES) chosen.set(id, { exact: false, places: [place] });
  }
  for (const id of (exact !== undefined && postings.get(exact)) || []) chosen.set(id, { exact: true, places: [] });
  return chosen;
}
