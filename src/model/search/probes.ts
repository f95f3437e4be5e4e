import type { QueryTerm } from "./ranked-query.ts";
import { headlineTerm } from "./terms.ts";

/** Every record that holds one of the rarest terms is scored, up to this many. */
const RARE_ROWS = 500;
/** The other probes share these. */
const COMMON_ROWS = 300;
/** How many of the terms that are not rare are probed. The rest only add to the score. */
const COMMON_TERMS = 4;
/** The index reads all of a term's entries before it gives one, so it is not asked for more than this many. */
const MOST_ENTRIES = 30_000;

/** One for the rare terms, and those of `likeliest`. */
export const MOST_PROBES = 7;

/** A way to find records that are worth scoring. */
export interface Probe {
  /** A `tsquery`. */
  query: string;
  rows: number;
  /** So many records hold its terms that a sample of the store is searched, and not the index. */
  isSampled: boolean;
}

/** A `tsquery`, with about how many entries of the index it reads. */
export interface Clause {
  query: string;
  entries: number;
}

export const termClause = (term: string, entries: number): Clause => ({ query: `'${term}'`, entries });

function joined(clauses: Clause[], operator: string): string {
  return clauses.length === 1 ? (clauses[0]?.query ?? "") : `(${clauses.map(({ query }) => query).join(operator)})`;
}

const anyOf = (clauses: Clause[]): Clause => ({
  query: joined(clauses, " | "),
  entries: clauses.reduce((sum, { entries }) => sum + entries, 0),
});

/** The index walks the rarest term's entries, and skips through the others. */
const allOf = (clauses: Clause[]): Clause => ({
  query: joined(clauses, " & "),
  entries: Math.min(...clauses.map(({ entries }) => entries)),
});

function anyTwoOf(clauses: Clause[]): Clause {
  const pairs = clauses.slice(0, -1).map((first, at) => allOf([first, anyOf(clauses.slice(at + 1))]));
  return pairs.length > 0 ? anyOf(pairs) : anyOf(clauses);
}

const anywhere = ({ term, documents }: QueryTerm): Clause => termClause(term, documents);
const inHeadline = ({ term, headlines }: QueryTerm): Clause => termClause(headlineTerm(term), headlines);

/** Records that hold several of these terms, or hold them in the headline, are likely to score best. */
function likeliest(common: QueryTerm[]): Clause[] {
  const typed = common.filter(({ isTyped }) => isTyped);
  const probed = (typed.length > 0 ? typed : common).slice(0, COMMON_TERMS);
  if (probed.length === 0) return [];
  const [texts, headlines] = [probed.map(anywhere), probed.map(inHeadline)];
  const clauses = [
    allOf(headlines),
    allOf(texts),
    anyTwoOf(headlines),
    anyOf(headlines),
    allOf(texts.slice(0, 2)),
    anyOf(texts),
  ];
  return [...new Map(clauses.map((clause) => [clause.query, clause])).values()].filter(({ entries }) => entries > 0);
}

/**
 * Where to look for the best records, with work that does not grow with the store. `terms` come rarest first, and
 * `within` are the filters.
 */
export function probesFor(terms: QueryTerm[], within: Clause[] = []): Probe[] {
  function probe(clause: Clause, rows: number): Probe {
    const { query, entries } = allOf([...within, clause]);
    return { query, rows, isSampled: entries > MOST_ENTRIES };
  }
  const isRare = (_: QueryTerm, at: number): boolean =>
    allOf([...within, anyOf(terms.slice(0, at + 1).map(anywhere))]).entries <= RARE_ROWS;
  const rare = terms.filter(isRare);
  const others = likeliest(terms.slice(rare.length));
  return [
    ...(rare.length > 0 ? [probe(anyOf(rare.map(anywhere)), RARE_ROWS)] : []),
    ...others.map((clause) => probe(clause, Math.ceil(COMMON_ROWS / others.length))),
  ];
}
