import { diff3Merge, type MergeRegion } from "node-diff3";
import { Refusal } from "../../model/errors.ts";
import { RefusalAtLine } from "./edit-as-text.ts";

/** Comparing costs up to the square of this. Longer texts are one conflict. */
const MOST_MERGED_LINES = 5000;

/** Not git's own marks, which a record about git may quote. */
const MARKS = { mine: "<<<<<<< your edit", between: "======= or theirs", theirs: ">>>>>>> end of the clash" };

type MergeConflict = Pick<NonNullable<MergeRegion<string>["conflict"]>, "a" | "o" | "b">;

const withConflictMarks = (mine: string[], theirs: string[]): string[] => [
  MARKS.mine,
  ...mine,
  MARKS.between,
  ...theirs,
  MARKS.theirs,
];

/** diff3 reports edits of adjacent lines as a conflict. If no line was added or removed, they can be merged one by one. */
function mergeLineByLine({ a: mine, o: base, b: theirs }: MergeConflict): string[] {
  if (mine.length !== base.length || theirs.length !== base.length) return withConflictMarks(mine, theirs);
  return base.flatMap((line, index) => {
    const [my = "", their = ""] = [mine[index], theirs[index]];
    if (my === line || my === their) return their;
    return their === line ? my : withConflictMarks([my], [their]);
  });
}

/** Both edits of `base` in one text. Where both changed one place, it holds both between marks. */
export function mergeEdits(base: string, theirs: string, mine: string): string {
  const [a = [], o = [], b = []] = [mine, base, theirs].map((text) => text.split("\n"));
  const isLong = Math.max(a.length, o.length, b.length) > MOST_MERGED_LINES;
  const regions = isLong ? [{ ok: undefined, conflict: { a, o, b } }] : diff3Merge(a, o, b);
  return regions.flatMap(({ ok, conflict }) => (conflict ? mergeLineByLine(conflict) : ok)).join("\n");
}

/** The line of the first conflict mark, or 0. */
export function firstConflictLine(text: string): number {
  return text.split("\n").findIndex((line) => Object.values(MARKS).includes(line.trim())) + 1;
}

export function assertNoConflict(text: string): void {
  const line = firstConflictLine(text);
  const detail = "You both changed this place. Keep what is right, and delete the three lines that mark it.";
  if (line > 0) throw new RefusalAtLine(new Refusal("invalid_markdown", detail), line);
}
