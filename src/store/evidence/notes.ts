import { sql } from "drizzle-orm";
import type { ReportedNotes } from "../../model/records/view.ts";
import type { Db } from "../engine/sql.ts";
import { preparedRows, textParam } from "../engine/sql.ts";
import { evidenceRevision } from "./steps.ts";

/** Whether the public feedback `f` may raise a notice or reach a brief. */
const COUNTS_AS_REPORT = sql`not f.discounted and f.suppressed_at is null
  and not (select blocked from operators where id = f.operator_id)`;

/**
 * Whether the correction or question `f` on the record `s` still waits for an answer. A review of the record answers
 * the corrections before it, and a solution's new steps answer those that called the old ones incorrect.
 */
export const IS_OPEN = sql`not f.answered and ${COUNTS_AS_REPORT}
  and (f.kind = 'question' or f.number > coalesce(s.reviewed_number, 0))
  and (f.kind <> 'incorrect' or s.kind = 'problem'
    or ${evidenceRevision(sql`s.id`, sql`f.revision`)} = ${evidenceRevision(sql`s.id`, sql`s.current_revision`)})`;

const NOTES_OF_A_KIND = 3;

const latestNotes = preparedRows<{ kind: keyof ReportedNotes; note: string }>(
  "reported_notes",
  sql`
    select k.kind, f.note from unnest('{incorrect,not_applicable,failed_approach}'::text[]) k(kind), lateral (
      select f.note from json_array_elements_text(${textParam("ids")}::json) asked(id), lateral (
        select * from records where id = asked.id union all select * from records where merged_into = asked.id) s,
        lateral (select * from feedback where record_id = s.id) f
      where f.kind = k.kind and f.review = 'approved' and ${COUNTS_AS_REPORT} and (f.kind <> 'incorrect' or ${IS_OPEN})
      order by f.number desc limit ${sql.raw(String(NOTES_OF_A_KIND))}) f`,
);

/** For these records and the duplicates that were merged into them. */
export async function loadReportedNotes(db: Db, ids: string[]): Promise<ReportedNotes> {
  const notes: ReportedNotes = {};
  for (const { kind, note } of await latestNotes(db, { ids: JSON.stringify(ids) }))
    notes[kind] = [...(notes[kind] ?? []), note];
  return notes;
}
