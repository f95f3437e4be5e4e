import { versionKey } from "../../model/assessment/versions.ts";
import { rankSolutions } from "../../model/evidence/support.ts";
import type { SolutionHeadline } from "../../model/records/document.ts";
import type { RecordState, StoredRecord } from "../../model/records/stored.ts";
import type { Db } from "../../store/engine/sql.ts";
import { loadSolutionEvidence } from "../../store/evidence/tallies.ts";
import { loadRecords } from "../../store/records/load.ts";

const MOST_REFUTED = 20;

/** A problem's best supported solution, and those that are refuted. `loaded` saves reading the best one again. */
export async function chooseSolution(
  db: Db,
  problem: RecordState,
  version: string | undefined,
  loaded: StoredRecord[] = [],
): Promise<{ lead: StoredRecord | undefined; refuted: SolutionHeadline[] }> {
  if (problem.solution_count === 0) return { lead: undefined, refuted: [] };
  const standings = await loadSolutionEvidence(db, problem.id, version ? versionKey(version) : null);
  const [best] = rankSolutions(standings);
  const refuted = standings.filter(({ support }) => support.status === "refuted").slice(0, MOST_REFUTED);
  return {
    lead: best && (loaded.find(({ state }) => state.id === best.id) ?? (await loadRecords(db, [best.id])).get(best.id)),
    refuted: refuted.map(({ id, revision, title, support }) => ({ id, revision, title, support })),
  };
}
