import { eq } from "drizzle-orm";
import { records } from "../../../db/schema.ts";
import type { RecordState } from "../../model/records/stored.ts";
import type { Db } from "../engine/sql.ts";

export type StatusColumns = Pick<RecordState, "status" | "status_reason" | "superseded_by" | "status_by_editor">;

export async function saveStatus(tx: Db, id: string, status: StatusColumns): Promise<void> {
  await tx.update(records).set(status).where(eq(records.id, id));
}

export async function saveReview(tx: Db, id: string, at: string, number: number): Promise<void> {
  await tx.update(records).set({ reviewed_at: at, reviewed_number: number }).where(eq(records.id, id));
}

/** Earlier duplicates of `id` follow it, so that a redirect is always one step. */
export async function saveMerge(tx: Db, id: string, survivor: string): Promise<void> {
  await tx.update(records).set({ merged_into: survivor }).where(eq(records.merged_into, id));
  await tx.update(records).set({ merged_into: survivor }).where(eq(records.id, id));
}

export function solutionsOf(db: Db, problemId: string): Promise<RecordState[]> {
  return db.select().from(records).where(eq(records.problem_id, problemId)).orderBy(records.position);
}

export async function moveSolution(tx: Db, id: string, problemId: string, position: number): Promise<void> {
  await tx.update(records).set({ problem_id: problemId, position }).where(eq(records.id, id));
}
