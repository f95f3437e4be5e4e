import { runKeys, wholeKey, wordsOf } from "./keys.ts";
import type { Pacer } from "./pacer.ts";
import type { Passage } from "./passages.ts";
import { lineFactor } from "./rank-factors.ts";
import type { SignatureIndex } from "./signature-index.ts";
import { isCode, type Token, tokenise } from "./tokens.ts";

/** A text within both bounds is looked up in full. */
const SHORT_TEXT = { characters: 2500, passages: 60 };
/** Of a longer one, these many passages are: those the index knows best, and the first and last failures. */
const KNOWN_PASSAGES = 20;
const FAILURES_AT_EACH_END = 4;
/** The most keys spent on scouting. Few logs have so many distinct runs of words. */
const MOST_PROBES = 16_000;
const ROWS_A_PROBE = 4;
const PROBE_RUN = 3;
const LAST_TURN = 63;
const TURNS_A_DOUBLING = 3;
/** A code or a whole signature is as good as this many runs. */
const MARK_VOTE = 3;

/** The turn of a line that looks like a failure comes this many times sooner. */
const FAILURE_HASTE = 4;

const FAILURE = /error|exception|fatal|panic|fail|denied|refused|cannot|unable|caused by/i;
const looksLikeFailure = (text: string): boolean => FAILURE.test(text) && lineFactor(text) >= 1;

interface Scouted {
  at: number;
  runs: number[];
  /** Keys of its codes, and of whole signatures that it may be or end with. */
  marks: number[];
}

/** What the pass over a log has gathered. */
interface Survey {
  /** One entry for each passage that differs from those before it in more than its values. */
  distinct: Scouted[];
  shapes: Set<number>;
  wordCounts: Map<string, number>;
  /** Keys, by their turn to be probed. */
  turns: number[][];
}

/**
 * The error is what the rest of a log does not say, so words seldom seen before go first. Words of no known language
 * are all new, so they wait a turn.
 */
function turnOf(run: Token[], counts: Map<string, number>): number {
  const doublings = run.reduce((sum, { text }) => sum + Math.log2(1 + (counts.get(text) ?? 0)), 0) / run.length;
  const wait = run.some((word) => word.weight < 1 || isCode(word)) ? 0 : 1;
  return Math.min(LAST_TURN, Math.ceil(doublings * TURNS_A_DOUBLING) + wait);
}

function note(survey: Survey, text: string, at: number): void {
  const words = wordsOf(tokenise(text, at));
  const shape = wholeKey(words);
  if (words.length === 0 || survey.shapes.has(shape)) return;
  survey.shapes.add(shape);
  const haste = looksLikeFailure(text) ? FAILURE_HASTE : 1;
  const queued = (key: number, run: Token[]): number => {
    survey.turns[Math.ceil(turnOf(run, survey.wordCounts) / haste)]?.push(key);
    return key;
  };
  const runsOf = (some: Token[], length: number): number[] =>
    runKeys(some, length).map((key, from) => queued(key, some.slice(from, from + length)));
  // A signature too short for a run is a code, or ends its line.
  const ends = [words, words.slice(-2), words.slice(-1)].map((end) => queued(wholeKey(end), end));
  survey.distinct.push({ at, runs: runsOf(words, PROBE_RUN), marks: [...ends, ...runsOf(words.filter(isCode), 1)] });
  for (const word of words) survey.wordCounts.set(word.text, (survey.wordCounts.get(word.text) ?? 0) + 1);
}

async function surveyOf(passages: Passage[], pacer: Pacer): Promise<Survey> {
  const turns = Array.from({ length: LAST_TURN + 1 }, (): number[] => []);
  const survey: Survey = { distinct: [], shapes: new Set(), wordCounts: new Map(), turns };
  const seen = new Set<string>();
  for (const [at, { text }] of passages.entries()) {
    if (pacer.due()) await pacer.pause();
    if (!seen.has(text)) note(survey, text, at);
    seen.add(text);
  }
  return survey;
}

/** Takes turn after turn, and spreads what is left of the budget evenly over the turn that exceeds it. */
function probesOf(turns: number[][]): number[] {
  const probes = new Set<number>();
  for (const keys of turns) {
    const stride = Math.max(1, keys.length / (MOST_PROBES - probes.size));
    for (let at = 0; at < keys.length && probes.size < MOST_PROBES; at += stride) probes.add(keys[Math.floor(at)] ?? 0);
  }
  return [...probes];
}

/** How much of a passage one signature accounts for. */
function familiarity({ runs, marks }: Scouted, postings: Map<number, number[]>): number {
  const votes = new Map<number, number>();
  let best = 0;
  for (const key of new Set([...runs, ...marks])) {
    const ids = postings.get(key) ?? [];
    for (const id of ids) {
      const sum = (votes.get(id) ?? 0) + (marks.includes(key) ? MARK_VOTE : 1) / Math.sqrt(ids.length);
      votes.set(id, sum);
      best = Math.max(best, sum);
    }
  }
  return best;
}

/** The passages worth a full lookup. For a long text this costs one call of the index. */
export async function scout(passages: Passage[], index: SignatureIndex, pacer: Pacer): Promise<number[]> {
  const few = passages.length <= SHORT_TEXT.passages;
  if (few && passages.reduce((sum, { text }) => sum + text.length, 0) <= SHORT_TEXT.characters)
    return [...passages.keys()];
  const { distinct, turns } = await surveyOf(passages, pacer);
  if (distinct.length === 0) return [];
  const postings = await index.postings(probesOf(turns), ROWS_A_PROBE);
  const known: { at: number; strength: number }[] = [];
  const failures: number[] = [];
  for (const scouted of distinct) {
    const { at } = scouted;
    if (pacer.due()) await pacer.pause();
    const strength = familiarity(scouted, postings);
    if (strength > 0) known.push({ at, strength });
    if (looksLikeFailure(passages[at]?.text ?? "")) failures.push(at);
  }
  const best = known.sort((a, b) => b.strength - a.strength).slice(0, KNOWN_PASSAGES);
  const ends = [...failures.slice(0, FAILURES_AT_EACH_END), ...failures.slice(-FAILURES_AT_EACH_END)];
  return [...new Set([...best.map(({ at }) => at), ...ends])];
}
