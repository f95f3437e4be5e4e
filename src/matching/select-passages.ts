import { runKeys, wholeKey, wordsOf } from "./keys.ts";
import type { Pacer } from "./pacer.ts";
import type { Passage } from "./passages.ts";
import { lineFactor } from "./rank-factors.ts";
import type { SignatureIndex } from "./signature-index.ts";
import { isCode, tokenise, type WordToken } from "./tokens.ts";

/** A text within both bounds is looked up in full. */
const SHORT_TEXT = { characters: 2500, passages: 60 };
/** Of a longer one, these many passages are: those the index knows best, and the first and last failures. */
const KNOWN_PASSAGES = 20;
const FAILURES_AT_EACH_END = 4;
/** The most keys spent on choosing passages. Few logs have so many distinct runs of words. */
const MOST_PROBES = 16_000;
const ROWS_PER_PROBE = 4;
const PROBE_RUN = 3;
const LAST_BUCKET = 63;
const BUCKETS_PER_DOUBLING = 3;
/** A code or a whole signature is as good as this many runs. */
const WHOLE_KEY_VOTE = 3;

/** The keys of a line that looks like a failure are probed this many times sooner. */
const FAILURE_PRIORITY = 4;

const FAILURE = /error|exception|fatal|panic|fail|denied|refused|cannot|unable|caused by/i;
const looksLikeFailure = (text: string): boolean => FAILURE.test(text) && lineFactor(text) >= 1;

interface ProbedPassage {
  at: number;
  runs: number[];
  /** Keys of its codes, and of whole signatures that it may be or end with. */
  wholeKeys: number[];
}

/** What the pass over a log has gathered. */
interface Survey {
  /** One entry for each passage that differs from those before it in more than its values. */
  distinct: ProbedPassage[];
  shapes: Set<number>;
  wordCounts: Map<string, number>;
  /** Keys, in buckets that are probed in order. */
  buckets: number[][];
}

/**
 * An error's words are rare in its log, so words seldom seen before are probed first. Words of no known language
 * are all new, so they go one bucket later.
 */
function bucketOf(run: WordToken[], counts: Map<string, number>): number {
  const doublings = run.reduce((sum, { text }) => sum + Math.log2(1 + (counts.get(text) ?? 0)), 0) / run.length;
  const wait = run.some((word) => word.weight < 1 || isCode(word)) ? 0 : 1;
  return Math.min(LAST_BUCKET, Math.ceil(doublings * BUCKETS_PER_DOUBLING) + wait);
}

function addPassage(survey: Survey, text: string, at: number): void {
  const words = wordsOf(tokenise(text, at));
  const shape = wholeKey(words);
  if (words.length === 0 || survey.shapes.has(shape)) return;
  survey.shapes.add(shape);
  const priority = looksLikeFailure(text) ? FAILURE_PRIORITY : 1;
  const queued = (key: number, run: WordToken[]): number => {
    survey.buckets[Math.ceil(bucketOf(run, survey.wordCounts) / priority)]?.push(key);
    return key;
  };
  const runsOf = (some: WordToken[], length: number): number[] =>
    runKeys(some, length).map((key, from) => queued(key, some.slice(from, from + length)));
  // A signature too short for a run is a code, or ends its line.
  const ends = [words, words.slice(-2), words.slice(-1)].map((end) => queued(wholeKey(end), end));
  survey.distinct.push({
    at,
    runs: runsOf(words, PROBE_RUN),
    wholeKeys: [...ends, ...runsOf(words.filter(isCode), 1)],
  });
  for (const word of words) survey.wordCounts.set(word.text, (survey.wordCounts.get(word.text) ?? 0) + 1);
}

async function surveyOf(passages: Passage[], pacer: Pacer): Promise<Survey> {
  const buckets = Array.from({ length: LAST_BUCKET + 1 }, (): number[] => []);
  const survey: Survey = { distinct: [], shapes: new Set(), wordCounts: new Map(), buckets };
  const seen = new Set<string>();
  for (const [at, { text }] of passages.entries()) {
    if (pacer.due()) await pacer.pause();
    if (!seen.has(text)) addPassage(survey, text, at);
    seen.add(text);
  }
  return survey;
}

/** Takes bucket after bucket, and spreads what is left of the budget evenly over the one that exceeds it. */
function probesOf(buckets: number[][]): number[] {
  const probes = new Set<number>();
  for (const keys of buckets) {
    const stride = Math.max(1, keys.length / (MOST_PROBES - probes.size));
    for (let at = 0; at < keys.length && probes.size < MOST_PROBES; at += stride) probes.add(keys[Math.floor(at)] ?? 0);
  }
  return [...probes];
}

/** How much of a passage one signature accounts for. */
function strongestVote({ runs, wholeKeys }: ProbedPassage, postings: Map<number, number[]>): number {
  const votes = new Map<number, number>();
  let best = 0;
  for (const key of new Set([...runs, ...wholeKeys])) {
    const ids = postings.get(key) ?? [];
    for (const id of ids) {
      const sum = (votes.get(id) ?? 0) + (wholeKeys.includes(key) ? WHOLE_KEY_VOTE : 1) / Math.sqrt(ids.length);
      votes.set(id, sum);
      best = Math.max(best, sum);
    }
  }
  return best;
}

/** The passages worth a full lookup. For a long text this costs one call of the index. */
export async function selectPassages(passages: Passage[], index: SignatureIndex, pacer: Pacer): Promise<number[]> {
  const few = passages.length <= SHORT_TEXT.passages;
  if (few && passages.reduce((sum, { text }) => sum + text.length, 0) <= SHORT_TEXT.characters)
    return [...passages.keys()];
  const { distinct, buckets } = await surveyOf(passages, pacer);
  if (distinct.length === 0) return [];
  const postings = await index.postings(probesOf(buckets), ROWS_PER_PROBE);
  const known: { at: number; strength: number }[] = [];
  const failures: number[] = [];
  for (const probed of distinct) {
    const { at } = probed;
    if (pacer.due()) await pacer.pause();
    const strength = strongestVote(probed, postings);
    if (strength > 0) known.push({ at, strength });
    if (looksLikeFailure(passages[at]?.text ?? "")) failures.push(at);
  }
  const best = known.sort((a, b) => b.strength - a.strength).slice(0, KNOWN_PASSAGES);
  const ends = [...failures.slice(0, FAILURES_AT_EACH_END), ...failures.slice(-FAILURES_AT_EACH_END)];
  return [...new Set([...best.map(({ at }) => at), ...ends])];
}
