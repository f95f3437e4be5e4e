import { productKey } from "../assessment/products.ts";
import type { Status } from "../fields.ts";
import type { ProblemFields } from "./document.ts";
import { headlineTerm, impliedTerms, productTerm, statusTerm, termOf, wordsIn } from "./terms.ts";

/** Of one field's distinct terms, this many characters are indexed. */
export const MOST_TERM_CHARACTERS = 160_000;
/** Postgres refuses a vector of 1 MB. It spends up to 6 bytes on each term beside its text. */
const MOST_VECTOR_BYTES = 900_000;

/** BM25F. A term counts for less in a field that is longer than is typical, by the share `damping`. */
const FIELDS = {
  headline: { weight: 3, typicalLength: 10, damping: 0.5 },
  summary: { weight: 2, typicalLength: 20, damping: 0.75 },
  details: { weight: 0.7, typicalLength: 150, damping: 0.75 },
  solutions: { weight: 0.7, typicalLength: 100, damping: 0.75 },
};
/** The weighted count at which a term has half the most that text can give it, which is 1. */
const SATURATION = 2;
/** Naming a problem's product says more than any mention does. */
const PRODUCT = { count: 5, bonus: 0.7 };
/** A weight is kept as the term's one position, which is a whole number below 16,384. */
export const WEIGHT_SCALE = 1000;

/** Marks an implied term among the counts. */
const IMPLIED = "~";
type TermCounts = Map<string, number>;

function countTerms(text: string): TermCounts {
  const words = wordsIn(text);
  const counts: TermCounts = new Map();
  let room = MOST_TERM_CHARACTERS;
  function take(term: string): void {
    const count = counts.get(term) ?? 0;
    if (count === 0) room -= term.length + 1;
    if (count > 0 || room >= 0) counts.set(term, count + 1);
  }
  for (const word of words) take(termOf(word));
  if (room > 0) for (const term of impliedTerms(text, words)) take(IMPLIED + term);
  return counts;
}

/** A text's terms with their counts, as `pip:3 proxy:1`. Any start of it is valid too. */
export function termList(text: string): string {
  return Array.from(countTerms(text), ([term, count]) => `${term}:${count}`).join(" ");
}

function readTermList(list: string): TermCounts {
  const counts: TermCounts = new Map();
  for (const entry of list.split(" ")) {
    const colon = entry.indexOf(":");
    const term = entry.slice(0, colon);
    if (colon > 0) counts.set(term, (counts.get(term) ?? 0) + Number(entry.slice(colon + 1)));
  }
  return counts;
}

interface Entry {
  count: number;
  bonus: number;
  /** A: a word of the headline. D: another word. C: no word of the text. */
  label: "A" | "C" | "D";
}

/** All that a problem is found by. `solutionTerms` joins its solutions' term lists. */
interface SearchInput extends ProblemFields {
  product: string | null;
  status: Status;
  solutionTerms: string;
}

function entriesOf({ product, status, solutionTerms, ...fields }: SearchInput): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  function add(term: string, label: Entry["label"], count = 0, bonus = 0): void {
    const entry = entries.get(term);
    if (!entry) {
      entries.set(term, { count, bonus, label });
      return;
    }
    entry.count += count;
    if (entry.label === "C") entry.label = label;
  }
  function addField(name: keyof typeof FIELDS, counts: TermCounts): void {
    const { weight, typicalLength, damping } = FIELDS[name];
    let length = 0;
    for (const [term, count] of counts) if (!term.startsWith(IMPLIED)) length += count;
    const each = weight / (1 - damping + (damping * length) / typicalLength);
    for (const [marked, count] of counts) {
      const isImplied = marked.startsWith(IMPLIED);
      const term = isImplied ? marked.slice(1) : marked;
      add(term, isImplied ? "C" : name === "headline" ? "A" : "D", count * each);
      if (name === "headline") add(headlineTerm(term), "C");
    }
  }

  add(statusTerm(status), "C");
  if (product) {
    add(productTerm(product), "C");
    const [key, words] = [termOf(productKey(product)), wordsIn(product).map(termOf)];
    for (const term of new Set([key, ...words])) {
      add(term, "A", PRODUCT.count, PRODUCT.bonus / (term === key ? 1 : words.length));
      add(headlineTerm(term), "C");
    }
  }
  for (const name of ["headline", "summary", "details"] as const) addField(name, countTerms(fields[name]));
  addField("solutions", readTermList(solutionTerms));
  return entries;
}

/** A problem's terms, and the same as a `tsvector` with the weight of each. */
export function searchVector(input: SearchInput): { terms: string[]; vector: string } {
  const terms: string[] = [];
  const lexemes: string[] = [];
  let room = MOST_VECTOR_BYTES;
  for (const [term, { count, bonus, label }] of entriesOf(input)) {
    room -= Buffer.byteLength(term) + 6;
    if (room < 0) break;
    if (term === "") continue;
    const weight = count / (count + SATURATION) + bonus;
    terms.push(term);
    lexemes.push(`'${term}':${Math.max(1, Math.round(weight * WEIGHT_SCALE))}${label}`);
  }
  return { terms, vector: lexemes.join(" ") };
}
