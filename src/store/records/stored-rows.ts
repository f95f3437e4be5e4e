import { type SQL, sql } from "drizzle-orm";
import type { Content } from "../../model/records/content.ts";
import type { Submitter } from "../../model/records/document.ts";
import type { RecordState, StoredRecord } from "../../model/records/stored.ts";
import { claimsOwnRun } from "../evidence/steps.ts";
import type { TallyRow } from "../evidence/tallies.ts";
import { supportFrom, withTally } from "../evidence/tallies.ts";

/** A record's state, with one revision's columns beside it. */
export interface StoredRow extends RecordState, Omit<Content, "title"> {
  revision: number;
  revised_title: string;
  content_hash: string;
  revised_at: string;
  submitted_by: string;
  submitter: Omit<Submitter, "operator_id">;
  claims_own_run: boolean;
  public_safe: boolean;
  suppressed: boolean;
  tally: TallyRow | null;
}

/** A StoredRow, from the record `r` and what `withRevision` joins to it. A reopening's note is for the history alone. */
export const STORED_COLUMNS = sql`
  r.id, r.kind, r.problem_id, r.current_revision, r.title, r.status, r.superseded_by,
  case when r.status <> 'open' or not r.status_by_editor then r.status_reason end as status_reason,
  r.status_by_editor, r.merged_into, r.created_at, r.updated_at, r.generation, r.reviewed_at, r.solution_count,
  r.outcome_count, r.group_count, r.feedback_count, r.answer_count, r.has_relations, r.reported_outdated, r.reproduced_at,
  r.reported_incorrect, r.unreviewed, r.has_wordings,
  v.revision, v.title as revised_title, v.body, v.language, v.product, v.author, v.provenance, v.data, v.sources,
  v.warnings, v.content_hash, v.created_at as revised_at, v.submitted_by, 
  ${claimsOwnRun(sql`r.id`, sql`e.revision`)} as claims_own_run,
  not exists (select from unsafe_revisions where record_id = r.id and revision = v.revision) as public_safe,
  v.suppressed_at is not null as suppressed,
  (select json_strip_nulls(json_build_object('operator_name', name, 'unverified', nullif(not verified, false)))
    from operators where id = v.submitted_by) as submitter,
  t as tally`;

/** The limit keeps it one index probe a record, whatever the planner believes of the table's size. */
export function withRevision(number: SQL): SQL {
  return sql`lateral (select * from revisions where record_id = r.id and revision = ${number} limit 1) v
    ${withTally(sql`r.id`, sql`v.revision`)}`;
}

export function toStored(row: StoredRow): StoredRecord {
  const { revised_title: title, body, language, product, author, provenance, data, sources, warnings } = row;
  return {
    state: row,
    revision: {
      number: row.revision,
      content: { title, body, language, product, author, provenance, data, sources, warnings },
      hash: row.content_hash,
      created_at: row.revised_at,
      submitted_by: { operator_id: row.submitted_by, ...row.submitter },
      public_safe: row.public_safe,
      suppressed: row.suppressed,
      support: supportFrom(row.tally, row.claims_own_run),
      reproduced_at: row.tally?.reproduced_at ?? null,
    },
  };
}
