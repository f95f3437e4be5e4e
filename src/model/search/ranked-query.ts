import { productKey } from "../assessment/products.ts";
import { spellingsNear, synonymsOf } from "./alternatives.ts";
import { headlineTerm, impliedTerms, oneSpacedLine, significantWords, termOf } from "./terms.ts";

const MOST_WORDS = 32;
const MOST_IMPLIED = 32;
const MOST_CORRECTED = 3;
/** What a term counts for, where a word as typed counts for 1. */
const SHARE = { corrected: 0.7, implied: 0.35, synonym: 0.35 };

/** How many documents there are, and how many hold each term that any does. */
export interface TermCounts {
  total: number;
  documents: Map<string, number>;
}

export interface QueryTerm {
  term: string;
  /** To highlight. */
  word: string;
  /** The person meant this very word, so the best records probably hold it. */
  isTyped: boolean;
  /** Its share, times how rare it is. */
  weight: number;
  documents: number;
  headlines: number;
}

interface Wanted {
  word: string;
  share: number;
}

function wantedTerms(text: string): Map<string, Wanted> {
  // The signs of C++ and C# are spelt out, or both would be C.
  const words = significantWords(text.replace(/\b[a-z](\+\+|#)/gi, (name) => `${productKey(name)} `));
  const byTerm = new Map(words.map((word) => [termOf(word), word]));
  const typed = [...byTerm].filter(([term]) => term !== "").slice(0, MOST_WORDS);
  const implied = [...new Set(impliedTerms(text, [...byTerm.values()]))].slice(0, MOST_IMPLIED);
  const synonyms = typed.flatMap(([term]) => synonymsOf(term));
  return new Map([
    ...synonyms.map((word): [string, Wanted] => [termOf(word), { word, share: SHARE.synonym }]),
    ...implied.map((term): [string, Wanted] => [term, { word: term, share: SHARE.implied }]),
    ...typed.map(([term, word]): [string, Wanted] => [term, { word, share: 1 }]),
  ]);
}

type CountTerms = (terms: string[]) => Promise<TermCounts>;

const withHeadlineTerms = (terms: Iterable<string>): string[] =>
  [...terms].flatMap((term) => [term, headlineTerm(term)]);

/** For each word, the commonest of the store's that is spelt nearly like it. */
async function corrections(unknown: string[], count: CountTerms): Promise<[string, Wanted][]> {
  const near = unknown
    .map((typed) => new Map(spellingsNear(typed).map((word) => [termOf(word), word] as const)))
    .filter(({ size }) => size > 0)
    .slice(0, MOST_CORRECTED);
  if (near.length === 0) return [];
  const { documents } = await count(near.flatMap((words) => [...words.keys()]));
  const commonestFirst = [...documents].sort(([a, inA], [b, inB]) => inB - inA || (a < b ? -1 : 1));
  return near.flatMap((words): [string, Wanted][] => {
    const [term = ""] = commonestFirst.find(([term]) => words.has(term)) ?? [];
    const word = words.get(term);
    return word ? [[term, { word, share: SHARE.corrected }]] : [];
  });
}

/** The terms to score records by, the rarest first. `count` asks the store. */
export async function queryTerms(query: string, count: CountTerms): Promise<QueryTerm[]> {
  const wanted = wantedTerms(oneSpacedLine(query));
  const { total, documents } = await count(withHeadlineTerms(wanted.keys()));
  const unknown = [...wanted].flatMap(([term, { word, share }]) => (share === 1 && !documents.has(term) ? word : []));
  const corrected = (await corrections(unknown, count)).filter(([term]) => wanted.get(term)?.share !== 1);
  if (corrected.length > 0)
    for (const [term, found] of (await count(withHeadlineTerms(corrected.map(([term]) => term)))).documents)
      documents.set(term, found);

  const terms = Array.from(new Map([...wanted, ...corrected]), ([term, { word, share }]): QueryTerm => {
    const holders = documents.get(term) ?? 0;
    const rarity = Math.log(1 + (Math.max(0, total - holders) + 0.5) / (holders + 0.5));
    const counts = { documents: holders, headlines: documents.get(headlineTerm(term)) ?? 0 };
    return { term, word, isTyped: share >= SHARE.corrected, weight: share * rarity, ...counts };
  });
  return terms.sort((a, b) => a.documents - b.documents);
}
