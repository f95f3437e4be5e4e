import { stripVTControlCharacters } from "node:util";
import { classifyLines, errorLineOf } from "../../matching/error-line.ts";
import type { LookupInput, Match, RelatedProblem } from "../../model/lookup/lookup.ts";
import { recordPath } from "../../model/records/addresses.ts";
import { rankProblems } from "../../store/search/ranked.ts";
import type { Services } from "../services.ts";

const MOST_RELATED = 3;
const LONGEST_DESCRIPTION = 1000;
/** Of a longer text, the error is looked for in this much of the end. */
const END_OF_LOG = 20_000;
/** A record must score this share of the words' weight, or one common word would do. */
const LEAST_SHARE = 0.15;

function wordsToSearch(text: string): string {
  if (text.length <= LONGEST_DESCRIPTION) return text;
  return errorLineOf(classifyLines(text.slice(-END_OF_LOG)))?.text.slice(0, LONGEST_DESCRIPTION) ?? "";
}

/** What ranked search finds for a text that matched no signature, apart from the problems that are `shown` already. */
export async function relatedProblems(
  { store, origin }: Services,
  { text, product = "" }: LookupInput,
  shown: Match[],
): Promise<RelatedProblem[]> {
  const words = stripVTControlCharacters(wordsToSearch(text));
  if (words.trim() === "") return [];
  const { problems, terms } = await rankProblems(store.db, `${product} ${words}`);
  const asked = terms.reduce((sum, { weight, isTyped }) => sum + (isTyped ? weight : 0), 0);
  return problems
    .filter(({ id, score }) => score >= LEAST_SHARE * asked && !shown.some((match) => match.id === id))
    .slice(0, MOST_RELATED)
    .map(({ id, title }) => ({ id, title, url: origin + recordPath({ kind: "problem", id }) }));
}
