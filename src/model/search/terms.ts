import { stem } from "porter2";
import { productKey, productKeyOfWord } from "../assessment/products.ts";
import type { Status } from "../fields.ts";

// Text is cut into terms here and not by Postgres, whose parser keeps `a/b.c` whole, drops `<Response>` as a tag,
// and knows letters and their cases only as far as its locale does.

/** Scripts written without spaces, which cannot be cut into words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}ー]+/gu;
const WORD = /[\p{L}\p{M}\p{N}]{1,100}/gu;
/** Words joined by signs: `read-only`, `std::vector`, `C++`, `.NET`. */
const COMPOUND =
  /(?<![\w.-])(?:[a-z\d]{1,20}(?:(?:[._-]|::)[a-z\d]{1,20}){1,3}(?![\w-]|\.\w)|[a-z](?:\+\+|#)|\.net\b)/gi;
const MIXED_CASE = /[a-z][A-Z]|[A-Z]{2}[a-z]{2}|[a-z]{3}\d/;
const NAME_PART = /[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]{2,}/g;
/** A longer name that mixes cases and digits is a hash or a key. */
const LONGEST_NAME = 60;

/** Letters whose accent Unicode does not set apart. */
const PLAIN_LETTERS: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };

/** In lower case and without accents. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  if (/^[ -~]*$/.test(lower)) return lower;
  return lower
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize("NFC");
}

export const wordsIn = (text: string): string[] => text.replace(UNSPACED, " ").match(WORD) ?? [];

/** Most words of a text were in the texts before it. It is emptied when full: an LRU cache costs what it saves. */
const knownTerms = new Map<string, string>();
const MOST_KNOWN = 50_000;
/** A longer word is rare, and as a slice of its text would keep all of that in memory. */
const LONGEST_KNOWN = 12;

/** The same for a word's English forms, cases and accents, and for the names of one product. */
export function termOf(word: string): string {
  const known = knownTerms.get(word);
  if (known !== undefined) return known;
  const name = productKeyOfWord(fold(word));
  const term = /^[a-z]+$/.test(name) ? stem(name) : name;
  if (knownTerms.size >= MOST_KNOWN) knownTerms.clear();
  if (word.length <= LONGEST_KNOWN) knownTerms.set(word, term);
  return term;
}

/** Each character with the one after it, which is as near to words as such scripts allow. */
function pairsIn(run: string): string[] {
  const characters = [...run];
  return characters.map((character, at) => character + (characters[at + 1] ?? ""));
}

/**
 * Terms that are not words of the text, which only ranked search uses: the parts of `KeyError`, `read-only` as one
 * word, and pairs of characters.
 */
export function impliedTerms(text: string, words: string[]): string[] {
  const names = words.filter((word) => word.length <= LONGEST_NAME && MIXED_CASE.test(word));
  const compounds = (text.match(COMPOUND) ?? []).filter((compound) => /[a-z]/i.test(compound));
  return [
    ...names.flatMap((name) => name.match(NAME_PART) ?? []).map(termOf),
    ...compounds.map((compound) => termOf(productKey(compound))),
    ...(text.match(UNSPACED) ?? []).flatMap(pairsIn),
  ];
}

/** A problem's title, signatures and product are indexed a second time under these, to be found apart. */
export const headlineTerm = (term: string): string => `^${term}`;

/** Filters are terms too, so that the index applies them before any cut. */
export const productTerm = (product: string): string => `@${productKey(product)}`;

export const statusTerm = (status: Status): string => `=${status}`;

const STOP_WORDS = new Set(
  `a about above after again against all am an and any are as at be because been before being below between both but by
  can did do does doing don down during each few for from further had has have having he her here hers herself him
  himself his how i if in into is it its itself just me more most my myself no nor not now of off on once only or other
  our ours ourselves out over own s same she should so some such t than that the their theirs them themselves then there
  these they this those through to too under until up very was we were what when where which while who whom why will
  with you your yours yourself yourselves`.split(/\s+/),
);

/** Without the commonest English words, which are those of the Snowball list, unless there are no others. */
export function significantWords(text: string): string[] {
  const words = wordsIn(text);
  const significant = words.filter((word) => !STOP_WORDS.has(word.toLowerCase()));
  return significant.length > 0 ? significant : words;
}

/** The form in which text is stored for search, and in which a query is compared with it. */
export const oneSpacedLine = (text: string): string =>
  text
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim()
    .normalize("NFC");
