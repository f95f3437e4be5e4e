import { recordPath } from "../../model/records/addresses.ts";
import type { Duplicate, DuplicateQuery } from "../../model/review/proposal.ts";
import { fold, wordsIn } from "../../model/search/terms.ts";
import type { Db } from "../../store/engine/sql.ts";
import { loadSolutionEvidence } from "../../store/evidence/tallies.ts";
import { loadRecords } from "../../store/records/load.ts";
import { problemsWithHeadline } from "../../store/search/keyword.ts";
import type { Services } from "../services.ts";
import { matchProblems } from "./match-problems.ts";

const MOST = 5;
const MOST_SIGNATURE_TEXT = 32_000;

/** Problems that lookup gives for these signatures, then those whose title or error has every word of the title. */
export async function duplicateProblems(
  db: Db,
  origin: string,
  { title, signatures }: DuplicateQuery,
): Promise<Duplicate[]> {
  const text = signatures.join("\n\n").slice(0, MOST_SIGNATURE_TEXT);
  const found = await matchProblems(db, text, { limit: MOST });
  const reasons = new Map<string, Duplicate["reason"]>();
  for (const { problemId, verdict } of found) reasons.set(problemId, verdict === "match" ? "signature" : "similar");
  for (const id of await problemsWithHeadline(db, title, MOST)) if (!reasons.has(id)) reasons.set(id, "title");
  const records = await loadRecords(db, reasons.keys());
  return [...reasons].slice(0, MOST).flatMap(([id, reason]) => {
    const state = records.get(id)?.state;
    return state ? [{ id, title: state.title, url: origin + recordPath(state), reason }] : [];
  });
}

export function findDuplicates({ store, origin }: Services, query: DuplicateQuery): Promise<Duplicate[]> {
  return duplicateProblems(store.db, origin, query);
}

/** A problem's solutions whose title shares most of its words with this one. */
export async function duplicateSolutions(
  db: Db,
  origin: string,
  problemId: string,
  title: string,
): Promise<Duplicate[]> {
  const words = new Set(wordsIn(fold(title)));
  const isAlike = (other: string): boolean => {
    const theirs = [...new Set(wordsIn(fold(other)))];
    return theirs.filter((word) => words.has(word)).length >= 0.7 * Math.max(1, words.size, theirs.length);
  };
  const alike = (await loadSolutionEvidence(db, problemId)).filter((one) => one.title === title || isAlike(one.title));
  return alike
    .slice(0, MOST)
    .map(({ id, title }) => ({ id, title, url: origin + recordPath({ kind: "solution", id }), reason: "title" }));
}
