import { and, count, eq, gt, sql } from "drizzle-orm";
import { changes, operators, records, revisions, storeState } from "../../../db/schema.ts";
import { offsetOf, type PageRequest } from "../../model/pagination.ts";
import type { HistoryEntry } from "../../model/records/history.ts";
import type { Db } from "../engine/sql.ts";

export type StoreState = typeof storeState.$inferSelect;

export async function readState(db: Db): Promise<StoreState> {
  const [state] = await db.select().from(storeState);
  if (!state) throw new Error("store_state has lost its row");
  return state;
}

export function changesAfter(db: Db, number: number, limit: number): Promise<(typeof changes.$inferSelect)[]> {
  return db.select().from(changes).where(gt(changes.number, number)).orderBy(changes.number).limit(limit);
}

/** The records that show something which changed after `number`. */
export async function touchedSince(db: Db, number: number, limit: number): Promise<string[]> {
  const touched = await db.select({ id: records.id }).from(records).where(gt(records.generation, number)).limit(limit);
  return touched.map(({ id }) => id);
}

export async function pageOfHistory(
  db: Db,
  id: string,
  page: PageRequest,
): Promise<{ total: number; items: HistoryEntry[] }> {
  const editorial = and(eq(changes.record_id, id), sql`${changes.event} not in ('outcome', 'feedback', 'recounted')`);
  const [counted] = await db.select({ total: count() }).from(changes).where(editorial);
  const entries = await db
    .select({
      change: changes,
      name: operators.name,
      suppressedAt: revisions.suppressed_at,
      carries: revisions.carries_evidence,
    })
    .from(changes)
    .innerJoin(operators, eq(operators.id, changes.operator_id))
    .innerJoin(revisions, and(eq(revisions.record_id, changes.record_id), eq(revisions.revision, changes.revision)))
    .where(editorial)
    .orderBy(changes.number)
    .offset(offsetOf(page))
    .limit(page.limit);
  const items = entries.map(({ change, name, suppressedAt, carries }) => ({
    event: change.event,
    revision: change.revision,
    at: change.at,
    by: { operator_id: change.operator_id, operator_name: name },
    summary: change.summary,
    other: change.other,
    suppressed: suppressedAt !== null && (change.event === "created" || change.event === "revised"),
    evidence_kept: change.event === "revised" && carries === "kept_by_editor",
    accepted_findings: change.accepted_findings ?? [],
  }));
  return { total: counted?.total ?? 0, items };
}
