import { chunksOf, opensClause } from "./clauses.ts";
import type { Gap, GapPosition } from "./gaps.ts";
import {
  isCode,
  isContent,
  isExceptionName,
  isTellingCode,
  isVariable,
  startsInLowerCase,
  type WordToken,
  weightOf,
} from "./tokens.ts";
import { BEFORE_NAME, TYPE_NAMES, VERBS } from "./vocabulary.ts";

/**
 * What a unit of weight costs when only the signature has it (`missing`) or only the text (`added`, up to `mostAdded`).
 * Whole clauses are cheap to lose, since editors add labels and remarks and tools drop them.
 */
const RATES: Record<GapPosition, { missing: number; added: number; mostAdded: number }> = {
  opening: { missing: 0.4, added: 0, mostAdded: 0 },
  leadIn: { missing: 1, added: 0.5, mostAdded: 3 },
  inside: { missing: 1, added: 0.35, mostAdded: 3 },
  betweenClauses: { missing: 1, added: 0.1, mostAdded: 3 },
  runOn: { missing: 1, added: 0.2, mostAdded: 0.8 },
  closing: { missing: 0.2, added: 0.04, mostAdded: 0.4 },
  cutOff: { missing: 0.1, added: 0, mostAdded: 0 },
};
/** On top of the rates: words in the place of other words, and a value with nothing in its place. */
const SWAP = 0.3;
const EMPTY_SLOT = 0.2;
/** For a name that differs, unless the word before says that it is a name. */
const GUESSED_NAME = 0.2;
/** The highest rate for words beyond those that fill a slot. */
const OVERFLOW = 0.3;

export const isSlot = (token: WordToken): boolean => isVariable(token) || token.kind === "quoted";
export const isVerb = ({ text, kind }: WordToken): boolean =>
  VERBS.has(text) || (kind !== "identifier" && !TYPE_NAMES.has(text) && /..(?:ed|ing)$/.test(text));
/** An editor's remark after a signature: anything after a dash, or words in brackets. */
const isRemark = (tokens: WordToken[]): boolean =>
  (tokens.some(isVariable) ? / - / : / - | \(/).test(tokens[0]?.before ?? "");
/** Counts `key=value`, whose key belongs to the wording. */
const fieldsIn = (tokens: WordToken[]): number => tokens.filter(({ before }) => before.startsWith("=")).length;
/** Two chunks, since a value may have an article or a unit. */
const isOneValue = (tokens: WordToken[]): boolean => tokens.some(isVariable) && chunksOf(tokens).length <= 2;

/** The chunks that hold words, each as its first word: "feat/login-form" is one name. */
const namesIn = (tokens: WordToken[]): WordToken[] => chunksOf(tokens).flatMap((chunk) => chunk.find(isContent) ?? []);

const isIdentifier = ({ kind, written }: WordToken): boolean => kind === "identifier" && /[a-z]/.test(written);

/** A type, a member of a namespace, or a capital in the middle of a sentence. */
const looksLikeName = ({ kind, written, text, before }: WordToken, previous: WordToken | undefined): boolean =>
  TYPE_NAMES.has(text) ||
  before === "::" ||
  (kind === "word" && /^[A-Z][a-z]/.test(written) && before === " " && startsInLowerCase(previous));

/** One name stands where the signature has another: "user admin" or "user 501" for "user guest". */
export function isRenaming({ missing, added, previous, position }: Gap): boolean {
  const [word, ...moreWords] = namesIn(missing);
  const [other, ...moreOthers] = namesIn(added);
  if (!word || moreWords.length + moreOthers.length > 0 || isCode(word) || word.kind === "negation") return false;
  if (!other) return previous?.kind !== "negation" && !missing.some(isVariable) && isOneValue(added);
  if (fieldsIn(missing) > 0) return false;
  if (previous?.text === "function" || previous?.text === "method") return true;
  // "billing" only looks like a verb, where the other side has a noun and the clause goes on.
  const verbs = [word, other].filter(isVerb);
  const mayBeNoun = position === "inside" && verbs.length === 1 && verbs.every(({ text }) => text.endsWith("ing"));
  if (verbs.length > 0 && !mayBeNoun) return false;
  if (opensClause(missing[0])) return BEFORE_NAME.has(word.text) && missing.length === 1 && position === "runOn";
  return (
    BEFORE_NAME.has(previous?.text ?? "") ||
    [word, other].every((name) => looksLikeName(name, previous)) ||
    ([word, other].some(isIdentifier) && [word, other].every(({ kind }) => kind === "word" || kind === "identifier"))
  );
}

/** From this weight on, a message is long, and a release may change so many of its words. */
const LONG_MESSAGE = { weight: 8, edits: 2 };
export const SMALL_EDIT_COST = 0.4;

const isPlainWord = (token: WordToken): boolean =>
  (token.kind === "word" || token.kind === "common") && /^[a-z]+$/.test(token.written) && !isVerb(token);

/** Of the common words, many are such as "after" and "because". */
const isNoun = (token: WordToken): boolean =>
  isPlainWord(token) && (token.kind === "word" || BEFORE_NAME.has(token.text));

/** "or operable program". After an article, as in "a stale lock", the word says what is wrong. */
const qualifiesNext = ({ previous, next }: Gap): boolean =>
  next?.before === " " && isNoun(next) && !/^(?:an?|the)$/.test(previous?.text ?? "");

/** One adverb or attribute for another. A verb, the thing that is spoken of, its state or an opposite makes another error. */
function isSmallEdit(gap: Gap): boolean {
  const { missing, added, position, previous } = gap;
  const [words, others] = [missing.filter(isContent), added.filter(isContent)];
  const [[word], [other]] = [words, others];
  if (!word || !other || words.length + others.length > 2 || position !== "inside") return false;
  if (previous?.text === "to" || previous?.kind === "negation" || [...missing, ...added].some(isSlot)) return false;
  const both = [word, other];
  const isOpposite = word.text.endsWith(other.text) || other.text.endsWith(word.text);
  if (!both.every(isPlainWord) || isOpposite || both.every(({ text }) => BEFORE_NAME.has(text))) return false;
  return qualifiesNext(gap) || both.some(({ text }) => text.endsWith("ly"));
}

/** The gaps that are a release's rewording of a long message, of which `shared` is left. */
export function smallEdits(gaps: Gap[], shared: number): Gap[] {
  const edits = shared >= LONG_MESSAGE.weight ? gaps.filter(isSmallEdit) : [];
  return edits.length <= LONG_MESSAGE.edits ? edits : [];
}

const isSwap = ({ missing, added }: Gap): boolean => missing.some(isContent) && added.some(isContent);

function addedCost({ missing, added, position }: Gap): number {
  const rate = RATES[position];
  if (!missing.some(isSlot)) return Math.min(rate.mostAdded, rate.added * weightOf(added));
  if (added.length === 0) return EMPTY_SLOT;
  if (!added.some(isContent)) return 0;
  const slots = chunksOf(missing).filter((chunk) => chunk.some(isSlot));
  const takesWords = missing.some(({ text }) => /^\D/.test(text));
  // Values fill the slots first, and bare names those that are left.
  const names = chunksOf(added).map((chunk) => weightOf(chunk.filter(isContent)));
  const overflow = names.sort((a, b) => a - b).slice(takesWords ? slots.length : 0);
  return Math.min(rate.mostAdded, Math.min(rate.added, OVERFLOW) * overflow.reduce((sum, weight) => sum + weight, 0));
}

/** Programs catch an exception and print only its message, so a class counts as one word there. */
const weightOfOpening = (tokens: WordToken[]): number =>
  tokens.reduce((sum, token) => sum + (isExceptionName(token) ? 1 : token.weight), 0);

function openingCost({ missing, added }: Gap): number {
  if (added.some(isTellingCode)) return weightOf(missing);
  // A catch-all class stands for any other.
  const lost = added.some(isExceptionName) ? missing.filter((token) => !isExceptionName(token)) : missing;
  return RATES.opening.missing * weightOfOpening(lost);
}

/** What a gap counts against the signature, in the unit of token weights. */
export function costOf(gap: Gap): number {
  const { missing, added, position, previous } = gap;
  const rate = RATES[position].missing;
  if (position === "opening") return openingCost(gap);
  if (isRenaming(gap)) return BEFORE_NAME.has(previous?.text ?? "") ? 0 : GUESSED_NAME;
  const lost = weightOf(added.length > 0 ? missing.filter((token) => !isSlot(token)) : missing);
  if (isSwap(gap)) return lost + SWAP + (position === "closing" ? 0 : addedCost(gap));
  // A signature that is an exception's name leaves its message open.
  return rate * lost + (position === "closing" && previous?.kind === "exception" ? 0 : addedCost(gap));
}

/** The words differ here, and not just a value, a wrapping exception, an editor's remark, a cut or a further clause. */
export function rewords({ missing, added, position }: Gap): boolean {
  if (position === "opening") return missing.some((token) => isContent(token) && !isExceptionName(token));
  if (position === "closing" && added.length === 0 && isRemark(missing)) return false;
  if (position === "cutOff") return false;
  const addsWords = added.some(isContent) && position !== "closing" && !missing.some(isSlot);
  return missing.some(isContent) || addsWords || fieldsIn(added) > fieldsIn(missing);
}
