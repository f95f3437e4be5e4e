import type { Content } from "../../model/records/content.ts";
import type { RecordInput } from "../../model/records/input.ts";
import type { RecordState } from "../../model/records/stored.ts";
import { INITIAL_STATUS } from "../../model/records/stored.ts";
import type { Db } from "../../store/engine/sql.ts";
import { loadRecords } from "../../store/records/load.ts";
import type { RevisionPlan } from "../records/publish.ts";

type KeptKeys = "id" | "kind" | "problem_id" | "current_revision" | "merged_into" | "outcome_count" | "solution_count";
type StatusKeys = "status" | "status_reason" | "superseded_by" | "status_by_editor";

/** A record as it stands at this point of an import: stored before, or planned by an earlier entry. */
export interface KnownRecord extends Pick<RecordState, KeptKeys | StatusKeys> {
  content: Content;
  publicSafe: boolean;
}

export function parentIdOf(record: RecordInput): string | undefined {
  return record.problem_id ?? record.data?.problem_id ?? undefined;
}

/** Every record that the entries name, with the problems that their solutions are under or would go under. */
export async function loadKnown(db: Db, records: RecordInput[]): Promise<Map<string, KnownRecord>> {
  const known = new Map<string, KnownRecord>();
  const load = async (ids: (string | null | undefined)[]): Promise<void> => {
    const missing = new Set(ids.filter((id): id is string => Boolean(id && !known.has(id))));
    for (const [id, { state, revision }] of await loadRecords(db, missing)) {
      known.set(id, { ...state, content: revision.content, publicSafe: revision.public_safe });
    }
  };
  await load(
    records.flatMap((record) => [
      record.id,
      parentIdOf(record),
      record.superseded_by,
      ...(record.children ?? []).map(({ id }) => id),
    ]),
  );
  await load([...known.values()].flatMap(({ problem_id, merged_into }) => [problem_id, merged_into]));
  return known;
}

export function afterPlan(before: KnownRecord | undefined, plan: RevisionPlan): KnownRecord {
  const { id, kind, problemId, revision, content, publicSafe } = plan;
  const first = { ...INITIAL_STATUS, id, kind, problem_id: problemId, outcome_count: 0, solution_count: 0 };
  return { ...(before ?? first), current_revision: revision, content, publicSafe };
}
