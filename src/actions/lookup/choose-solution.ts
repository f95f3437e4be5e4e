import { productKey } from "../../model/assessment/products.ts";
import { versionKey } from "../../model/assessment/versions.ts";
import { rankSolutions } from "../../model/evidence/ranking.ts";
import type { SolutionHeadline } from "../../model/records/document.ts";
import type { StoredRecord } from "../../model/records/stored.ts";
import type { Db } from "../../store/engine/sql.ts";
import type { VersionFilter } from "../../store/evidence/tallies.ts";
import { loadSolutionEvidence } from "../../store/evidence/tallies.ts";
import { loadRecords } from "../../store/records/load.ts";

const MOST_REFUTED = 20;

export interface CallerVersion {
  product?: string;
  version?: string;
}

/** A caller or a report that names no product means the record's. */
function versionFilter({ product, version }: CallerVersion, recordProduct: string | null): VersionFilter | undefined {
  if (!version) return undefined;
  const own = recordProduct ? productKey(recordProduct) : "";
  const asked = product ? productKey(product) : own;
  return { version: versionKey(version), products: asked === own ? [asked, ""] : [asked] };
}

/** A problem's best supported solution, and those that are refuted. `loaded` saves reading the best one again. */
export async function chooseSolution(
  db: Db,
  { state, revision }: StoredRecord,
  caller: CallerVersion,
  loaded: StoredRecord[] = [],
): Promise<{ lead: StoredRecord | undefined; refuted: SolutionHeadline[] }> {
  if (state.solution_count === 0) return { lead: undefined, refuted: [] };
  const solutions = await loadSolutionEvidence(db, state.id, versionFilter(caller, revision.content.product));
  const [best] = rankSolutions(solutions);
  const refuted = solutions.filter(({ support }) => support.status === "refuted").slice(0, MOST_REFUTED);
  return {
    lead: best && (loaded.find(({ state }) => state.id === best.id) ?? (await loadRecords(db, [best.id])).get(best.id)),
    refuted: refuted.map(({ id, revision, title, support }) => ({ id, revision, title, support })),
  };
}
