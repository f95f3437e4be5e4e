import { diff3Merge, type MergeRegion } from "node-diff3";
import { Refusal } from "../../model/errors.ts";
import { RefusalAtLine } from "./edit-as-text.ts";

/** Comparing costs up to the square of this. Longer texts are one clash. */
const MOST_MERGED_LINES = 5000;

/** Not git's own marks, which a record about git may quote. */
const MARKS = { mine: "<<<<<<< your edit", between: "======= or theirs", theirs: ">>>>>>> end of the clash" };

type Clash = Pick<NonNullable<MergeRegion<string>["conflict"]>, "a" | "o" | "b">;

const withClashMarks = (mine: string[], theirs: string[]): string[] => [
  MARKS.mine,
  ...mine,
  MARKS.between,
  ...theirs,
  MARKS.theirs,
];

/** To diff3, changes of neighbouring lines clash. Where no line was added or removed, each line can speak for itself. */
function mergeLineByLine({ a: mine, o: base, b: theirs }: Clash): string[] {
  if (mine.length !== base.length || theirs.length !== base.length) return withClashMarks(mine, theirs);
  return base.flatMap((line, index) => {
    const [my = "", their = ""] = [mine[index], theirs[index]];
    if (my === line || my === their) return their;
    return their === line ? my : withClashMarks([my], [their]);
  });
}

/** Both edits of `base` in one text. Where both changed one place, it holds both between marks. */
export function mergeEdits(base: string, theirs: string, mine: string): string {
  const [a = [], o = [], b = []] = [mine, base, theirs].map((text) => text.split("\n"));
  const isLong = Math.max(a.length, o.length, b.length) > MOST_MERGED_LINES;
  const regions = isLong ? [{ ok: undefined, conflict: { a, o, b } }] : diff3Merge(a, o, b);
  return regions.flatMap(({ ok, conflict }) => (conflict ? mergeLineByLine(conflict) : ok)).join("\n");
}

/** The line of the first mark of a clash, or 0. */
export function firstClash(text: string): number {
  return text.split("\n").findIndex((line) => Object.values(MARKS).includes(line.trim())) + 1;
}

export function assertNoClash(text: string): void {
  const line = firstClash(text);
  const detail = "You both changed this place. Keep what is right, and delete the three lines that mark it.";
  if (line > 0) throw new RefusalAtLine(new Refusal("invalid_markdown", detail), line);
}
