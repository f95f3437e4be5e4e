// Each revision of a solution holds a copy of the problem's sources that it cites, so that copy must stay small.

import { isDeepStrictEqual } from "node:util";
import { Refusal } from "../errors.ts";
import { describeBytes, LIMITS } from "../limits.ts";
import { shorten } from "../text.ts";
import { type Content, Source } from "./content.ts";

type Citing = Pick<Content, "provenance" | "data" | "sources">;

const LONGEST_FIELD = 300;

/** Many solutions cite the same objects. */
const sizes = new WeakMap<Source, number>();

function sizeOf(source: Source): number {
  const size = sizes.get(source) ?? Buffer.byteLength(JSON.stringify(source));
  sizes.set(source, size);
  return size;
}

const fits = (sources: Source[]): boolean =>
  sources.reduce((sum, source) => sum + sizeOf(source), 0) <= LIMITS.citedSourceBytes;

/** The problem's sources that a solution names in its provenance or `data.source_ids`. */
function citedSources(problem: Content, { provenance, data }: Citing): Source[] {
  const cited = new Set([...(provenance.sources ?? []).map((one) => one.source_id), ...(data.source_ids ?? [])]);
  return problem.sources.filter((source) => source.source_id && cited.has(source.source_id));
}

/** What names a source and leads to it. The problem keeps the rest. */
function citationOf(source: Source): Source {
  const fields = Object.keys(Source.shape).flatMap((key) => {
    const value = source[key];
    return typeof value === "string" ? [[key, key === "url" ? value : shorten(value, LONGEST_FIELD)]] : [];
  });
  return Object.fromEntries(fields);
}

/** Whether a solution has what it cites of its problem's sources, in full or as citations, and no others. */
export function inheritsSources(solution: Citing, problem: Content): boolean {
  const cited = citedSources(problem, solution);
  if (cited.length !== solution.sources.length) return false;
  return (
    isDeepStrictEqual(solution.sources, cited) ||
    (!fits(cited) && isDeepStrictEqual(solution.sources, cited.map(citationOf)))
  );
}

/** The sources that a solution takes from its problem: in full while they are small, and otherwise as citations. */
export function inheritedSources(problem: Content, solution: Citing): Source[] {
  const cited = citedSources(problem, solution);
  if (fits(cited)) return cited;
  // A larger copy that is stored already stays, so that an unchanged record makes no revision.
  if (inheritsSources(solution, problem)) return solution.sources;
  const citations = cited.map(citationOf);
  if (fits(citations)) return citations;
  const limit = describeBytes(LIMITS.citedSourceBytes);
  throw new Refusal(
    "too_large",
    `A solution cites ${cited.length} sources, whose titles and links are past the limit of ${limit}.`,
  );
}
