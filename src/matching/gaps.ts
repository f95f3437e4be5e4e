import type { AlignedPair } from "./align.ts";
import { leadIn, opensClause, runOn } from "./clauses.ts";
import { isContent, isVariable, startsInLowerCase, type WordToken } from "./tokens.ts";
import { PLACE_WORDS } from "./vocabulary.ts";

/** A stretch in which the signature and the text differ. */
export interface Gap {
  /** What only the signature has. */
  missing: WordToken[];
  /** What only the text has. */
  added: WordToken[];
  /** The shared token before the gap. */
  previous?: WordToken | undefined;
  /** The shared token after a gap that lies between two. */
  next?: WordToken | undefined;
  position: GapPosition;
}

export type GapPosition =
  /** Clauses before the first shared one; the text's side of them is a log prefix. */
  | "opening"
  /** In the first shared clause, before the first shared token. */
  | "leadIn"
  | "inside"
  | "betweenClauses"
  /** In the last shared clause, after the last shared token. */
  | "runOn"
  /** Clauses after the last shared one. */
  | "closing"
  /** The text's message is visibly cut short. */
  | "cutOff";

/** How much of a prefix that no punctuation ends is taken for a part of the message. */
const LONGEST_LEAD_IN = 3;

/** The range of the text's tokens on the lines that the pairs touch. */
export function messageRange(text: WordToken[], first: AlignedPair, last: AlignedPair): [number, number] {
  const start = text.findIndex(({ passage }) => passage === text[first.text]?.passage);
  const end = text.findLastIndex(({ passage }) => passage === text[last.text]?.passage) + 1;
  return [start, end];
}

function headGaps(
  missing: WordToken[],
  added: WordToken[],
  next: [WordToken | undefined, WordToken | undefined],
): Gap[] {
  const attached = leadIn(missing, next[0]);
  // A signature that opens with a capital or a value opens a message; what stands before it is a prefix.
  const opener = missing[0] ?? next[0];
  const startsMessage = !missing.some(isContent) && (opener?.weight === 0 || !startsInLowerCase(opener));
  const lead = leadIn(added, next[1]).slice(-Math.max(LONGEST_LEAD_IN, attached.length));
  return [
    {
      missing: missing.slice(0, missing.length - attached.length),
      added: added.slice(0, added.length - lead.length),
      position: "opening",
    },
    { missing: attached, added: startsMessage ? lead.filter((token) => !isContent(token)) : lead, position: "leadIn" },
  ];
}

/** The text stops with an ellipsis, or with the first letters of the word that the signature has next. */
function isCutOff([next]: WordToken[], added: WordToken[]): boolean {
  const [stub, ...more] = added.filter(({ text }) => text !== "...");
  return next !== undefined && added.length > 0 && more.length === 0 && next.text.startsWith(stub?.text ?? "");
}

const isPlace = (tokens: WordToken[]): boolean =>
  PLACE_WORDS.has(tokens[0]?.text ?? "") &&
  tokens.some(isVariable) &&
  tokens.every((token) => isVariable(token) || PLACE_WORDS.has(token.text));

function tailGaps(missing: WordToken[], added: WordToken[], previous: WordToken | undefined): Gap[] {
  const [stub] = added;
  if (isCutOff(missing, added)) return [{ missing, added: [], position: "cutOff" }];
  // A signature is chosen without the place that its message ends with.
  if (missing.length === 0 && isPlace(runOn(added))) return [{ missing, added, previous, position: "closing" }];
  // In "undefined: name" the last clause is the value, so it is compared and not counted as a remark.
  const endsInName = missing.length > 0 && stub && opensClause(missing[0]) && missing.filter(isContent).length <= 1;
  const attached = endsInName ? missing : runOn(missing);
  const following = endsInName ? [stub, ...runOn(added.slice(1))] : runOn(added);
  return [
    { missing: attached, added: following, previous, position: "runOn" },
    { missing: missing.slice(attached.length), added: added.slice(following.length), previous, position: "closing" },
  ];
}

/** What follows the last shared token on its line; beyond it, if the signature has more lines or the line was wrapped there. */
function restOfMessage(text: WordToken[], last: AlignedPair, end: number, missing: WordToken[]): WordToken[] {
  const next = text[end];
  const rest = text.slice(last.text + 1, end);
  if (missing.some(({ before }) => before.startsWith("\n"))) return text.slice(last.text + 1, end + missing.length);
  if (rest.length > 0 || !next || !startsInLowerCase(next) || opensClause(missing[0])) return rest;
  return [{ ...next, before: " " }, ...runOn(text.slice(end + 1))];
}

/** Everything that an alignment leaves unpaired, in order. */
export function alignmentGaps(
  signature: WordToken[],
  text: WordToken[],
  pairs: [AlignedPair, ...AlignedPair[]],
): Gap[] {
  const [first] = pairs;
  const last = pairs.at(-1) ?? first;
  const [start, end] = messageRange(text, first, last);
  const inner = pairs.slice(1).map((pair, at): Gap => {
    const before = pairs[at] ?? first;
    const missing = signature.slice(before.signature + 1, pair.signature);
    const [previous, next] = [signature[before.signature], signature[pair.signature]];
    const atBreak = opensClause(next) || missing.some(opensClause);
    const added = text.slice(before.text + 1, pair.text);
    return { missing, added, previous, next, position: atBreak ? "betweenClauses" : "inside" };
  });
  const opening = signature.slice(0, first.signature);
  const closing = signature.slice(last.signature + 1);
  return [
    ...headGaps(opening, text.slice(start, first.text), [signature[first.signature], text[first.text]]),
    ...inner,
    ...tailGaps(closing, restOfMessage(text, last, end, closing), signature[last.signature]),
  ].filter(({ missing, added }) => missing.length + added.length > 0);
}
