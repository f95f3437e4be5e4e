import { Refusal } from "../../model/errors.ts";
import type { Kind } from "../../model/fields.ts";
import { LIMITS } from "../../model/limits.ts";
import type { RecordState, StoredRecord } from "../../model/records/stored.ts";
import type { Db } from "../../store/engine/sql.ts";
import { type LoadedState, loadRevision, loadState } from "../../store/records/load.ts";

export async function requireRecord(db: Db, id: string, kind?: Kind): Promise<LoadedState> {
  const state = await loadState(db, id);
  if (!state) throw new Refusal("not_found", `No ${kind ?? "record"} has this id.`);
  if (kind && state.kind !== kind)
    throw new Refusal("wrong_kind", `${id} is a ${state.kind}, and this needs a ${kind}.`);
  return state;
}

export function assertNotMerged({ id, merged_into }: RecordState): void {
  if (merged_into) throw new Refusal("record_merged", `${id} was merged into ${merged_into}.`);
}

/** A record that still takes changes and reports. */
export async function requireLiveRecord(db: Db, id: string, kind?: Kind): Promise<RecordState> {
  const state = await requireRecord(db, id, kind);
  assertNotMerged(state);
  if (state.status === "withdrawn") throw new Refusal("record_withdrawn", `${id} was withdrawn.`);
  if (state.problem_status === "withdrawn") {
    throw new Refusal("record_withdrawn", `${state.problem_id}, the problem of ${id}, was withdrawn.`);
  }
  return state;
}

export function unknownRevision(state: RecordState, revision: number): Refusal {
  const detail = `${state.id} has no revision ${revision}. Its current one is ${state.current_revision}.`;
  return new Refusal("unknown_revision", detail);
}

export function assertNotSuppressed({ state, revision }: StoredRecord): void {
  if (revision.suppressed)
    throw new Refusal("suppressed", `Revision ${revision.number} of ${state.id} was suppressed.`);
}

/** A revision that exists and still has its text. */
export async function requireRevision(db: Db, state: RecordState, revision: number): Promise<StoredRecord> {
  const record = await loadRevision(db, state.id, revision);
  if (!record) throw unknownRevision(state, revision);
  assertNotSuppressed(record);
  return record;
}

/** The live problem with this id or, for a merged duplicate, its survivor. */
export async function requireLiveProblem(db: Db, id: string): Promise<RecordState> {
  return requireLiveRecord(db, (await requireRecord(db, id, "problem")).merged_into ?? id);
}

/** A problem that is past the limit already keeps its solutions, and takes no more. */
export function assertRoomForSolutions(
  { id, solution_count }: Pick<RecordState, "id" | "solution_count">,
  added: number,
): void {
  if (added === 0 || solution_count + added <= LIMITS.solutionsPerProblem) return;
  throw new Refusal(
    "too_large",
    `${id} would pass the limit of ${LIMITS.solutionsPerProblem} solutions. Withdraw some first.`,
  );
}
