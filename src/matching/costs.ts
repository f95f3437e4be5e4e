import { chunksOf, opensClause } from "./clauses.ts";
import type { Gap, Place } from "./gaps.ts";
import { isClass, isCode, isContent, isVariable, startsInLowerCase, type Token, weightOf } from "./tokens.ts";
import { NAMERS, TYPE_NAMES, VERBS } from "./vocabulary.ts";

/**
 * What a unit of weight costs when only the signature has it (`missing`) or only the text (`added`, up to `mostAdded`).
 * Whole clauses are cheap to lose, since editors add labels and glosses and tools drop them.
 */
const RATES: Record<Place, { missing: number; added: number; mostAdded: number }> = {
  opening: { missing: 0.4, added: 0, mostAdded: 0 },
  leadIn: { missing: 1, added: 0.5, mostAdded: 3 },
  inside: { missing: 1, added: 0.35, mostAdded: 3 },
  betweenClauses: { missing: 1, added: 0.1, mostAdded: 3 },
  runOn: { missing: 1, added: 0.2, mostAdded: 0.8 },
  closing: { missing: 0.2, added: 0.04, mostAdded: 0.4 },
  endsEarly: { missing: 0.4, added: 0, mostAdded: 0 },
  cutOff: { missing: 0.1, added: 0, mostAdded: 0 },
};
/** On top of the rates: words in the place of other words, and a value with nothing in its place. */
const SWAP = 0.3;
const EMPTY_SLOT = 0.2;
/** For a name that differs, unless the word before says that it is a name. */
const GUESSED_NAME = 0.2;
/** The highest rate for words beyond those that fill a slot. */
const OVERFLOW = 0.3;

const isSlot = (token: Token): boolean => isVariable(token) || token.kind === "quoted";
const isVerb = ({ text, kind }: Token): boolean =>
  VERBS.has(text) || (kind !== "identifier" && /..(?:ed|ing)$/.test(text));
/** An editor's remark after a signature: anything after a dash, or words in brackets. */
const isGloss = (tokens: Token[]): boolean =>
  (tokens.some(isVariable) ? / - / : / - | \(/).test(tokens[0]?.before ?? "");
/** Counts `key=value`, whose key belongs to the wording. */
const fieldsIn = (tokens: Token[]): number => tokens.filter(({ before }) => before.startsWith("=")).length;
/** Two chunks, since a value may have an article or a unit. */
const isOneValue = (tokens: Token[]): boolean => tokens.some(isVariable) && chunksOf(tokens).length <= 2;
const isNegated = (tokens: Token[]): boolean => tokens.some(({ kind }) => kind === "negation");

/** The chunks that hold words, each as its first word: "feat/login-form" is one name. */
const namesIn = (tokens: Token[]): Token[] => chunksOf(tokens).flatMap((chunk) => chunk.find(isContent) ?? []);

/** Spelt as a program's name or type is, and not as a word of a sentence. */
const looksLikeName = ({ kind, written, text, before }: Token, previous: Token | undefined): boolean =>
  (kind === "identifier" && /[a-z]/.test(written)) ||
  TYPE_NAMES.has(text) ||
  before === "::" ||
  (kind === "word" && /^[A-Z][a-z]/.test(written) && before === " " && startsInLowerCase(previous));

/** One name stands where the signature has another: "user admin" or "user 501" for "user guest". */
function isRenaming({ wanted, seen, previous, place }: Gap): boolean {
  const [word, ...moreWords] = namesIn(wanted);
  const [other, ...moreOthers] = namesIn(seen);
  if (!word || moreWords.length + moreOthers.length > 0 || isCode(word) || word.kind === "negation") return false;
  if (!other) return previous?.kind !== "negation" && !wanted.some(isVariable) && isOneValue(seen);
  if (fieldsIn(wanted) > 0) return false;
  if (previous?.text === "function" || previous?.text === "method") return true;
  if (isVerb(word) || isVerb(other)) return false;
  if (opensClause(wanted[0])) return NAMERS.has(word.text) && wanted.length === 1 && place === "runOn";
  return NAMERS.has(previous?.text ?? "") || [word, other].every((name) => looksLikeName(name, previous));
}

const isSwap = ({ wanted, seen }: Gap): boolean => wanted.some(isContent) && seen.some(isContent);

function addedCost({ wanted, seen, place }: Gap): number {
  const { added, mostAdded } = RATES[place];
  if (!wanted.some(isSlot)) return Math.min(mostAdded, added * weightOf(seen));
  if (seen.length === 0) return EMPTY_SLOT;
  if (!seen.some(isContent)) return 0;
  const slots = chunksOf(wanted).filter((chunk) => chunk.some(isSlot));
  const takesWords = wanted.some(({ text }) => /^\D/.test(text));
  // Values fill the slots first, and bare names those that are left.
  const names = chunksOf(seen).map((chunk) => weightOf(chunk.filter(isContent)));
  const overflow = names.sort((a, b) => a - b).slice(takesWords ? slots.length : 0);
  return Math.min(mostAdded, Math.min(added, OVERFLOW) * overflow.reduce((sum, weight) => sum + weight, 0));
}

/** Programs catch an exception and print only its message, so a class counts as one word there. */
const weightOfOpening = (tokens: Token[]): number =>
  tokens.reduce((sum, token) => sum + (isClass(token) ? 1 : token.weight), 0);

/** What a gap counts against the signature, in the unit of token weights. */
export function costOf(gap: Gap): number {
  const { wanted, seen, place, previous } = gap;
  const { missing } = RATES[place];
  if (place === "opening") return seen.some(isCode) ? weightOf(wanted) : missing * weightOfOpening(wanted);
  if (isRenaming(gap)) return NAMERS.has(previous?.text ?? "") ? 0 : GUESSED_NAME;
  const lost = weightOf(seen.length > 0 ? wanted.filter((token) => !isSlot(token)) : wanted);
  if (isSwap(gap)) return lost + SWAP + (place === "closing" ? 0 : addedCost(gap));
  // A signature that is an exception's name leaves its message open.
  return missing * lost + (place === "closing" && previous?.kind === "exception" ? 0 : addedCost(gap));
}

/** The words differ here, and not just a value, a wrapping exception, an editor's gloss, a cut or a further clause. */
export function rewords({ wanted, seen, place }: Gap): boolean {
  if (place === "opening") return wanted.some((token) => isContent(token) && !isClass(token));
  if (place === "closing" && seen.length === 0 && isGloss(wanted)) return false;
  if (place === "cutOff") return false;
  const addsWords = seen.some(isContent) && place !== "closing" && !wanted.some(isSlot);
  return wanted.some(isContent) || addsWords || fieldsIn(seen) > fieldsIn(wanted);
}

/**
 * The text has another verb here, or one side denies what the other says. Beside a shared `numbered` code, other words
 * are only another release's wording.
 */
export function contradicts(gap: Gap, numbered: boolean): boolean {
  if (isRenaming(gap) || gap.place === "opening" || gap.place === "closing") return false;
  const words = gap.wanted.filter(isContent);
  const others = gap.seen.filter(isContent);
  const isDenial = (side: Token[], other: Token[]): boolean =>
    side.length === 1 && isNegated(side) && !isNegated(other);
  if (gap.place === "inside" && (isDenial(words, others) || isDenial(others, words))) return true;
  // In other languages verbs cannot be told from other words, so any exchange counts.
  if ([words, others].every((side) => side.some(({ text }) => /[^ -~]/.test(text)))) return !gap.wanted.some(isSlot);
  if (words.length === 0 || words.length > 2 || others.length === 0) return false;
  const takesVerb = gap.previous?.text === "to" || gap.previous?.text === "not";
  const namesOtherThing = [...words, ...others].every(({ text }) => NAMERS.has(text));
  const oneForOne =
    [words, others].every(([word, more]) => (word?.kind === "word" || word?.kind === "common") && !more) &&
    (gap.place !== "runOn" || namesOtherThing);
  const verbs = [words, others].filter((side) => side.some(isVerb)).length;
  if (numbered) return verbs === 2;
  return takesVerb || oneForOne || verbs === 2 || (verbs === 1 && words.length + others.length === 2);
}

/** Codes are rivals when they come from one series: TS2322 and TS2345, 403 and 404, ENOENT and EACCES. */
function seriesOf(token: Token): string {
  if (isClass(token)) return "exception";
  return /\d/.test(token.text) ? token.text.replace(/\d.*/, "0") : "name";
}

export function hasRivalCode(signature: Token[], message: Token[]): boolean {
  const seriesOnlyIn = (one: Token[], other: Token[]): string[] => {
    const texts = new Set(other.map(({ text }) => text));
    return one.filter((token) => isCode(token) && !texts.has(token.text)).map(seriesOf);
  };
  const wanted = new Set(seriesOnlyIn(signature, message));
  return wanted.size > 0 && seriesOnlyIn(message, signature).some((series) => wanted.has(series));
}
