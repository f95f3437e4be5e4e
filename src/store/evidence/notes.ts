import { sql } from "drizzle-orm";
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
