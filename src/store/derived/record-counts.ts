import { sql } from "drizzle-orm";
import { type Db, rows, textArray } from "../engine/sql.ts";

/** The record `r` and, for a problem, its solutions that are not withdrawn, as `s`. */
const FAMILY = sql`(
  select r.id, r.current_revision, r.reviewed_number
  union all
  select id, current_revision, reviewed_number from records where problem_id = r.id and status <> 'withdrawn') s`;

const COUNTS = sql`
  solution_count = (select count(*) from records where problem_id = r.id and status <> 'withdrawn'),
  (outcome_count, group_count, reproduced_at) = (
    select coalesce(sum(t.outcome_count), 0), coalesce(sum(t.group_count), 0),
      max(t.reproduced_at) filter (where t.revision = s.current_revision)
    from ${FAMILY}, lateral (select * from tallies where record_id = s.id offset 0) t),
  (feedback_count, answer_count, reported_outdated) = (
    select count(*), count(*) filter (where f.kind = 'answer'),
      coalesce(bool_or(f.kind = 'outdated' and f.number > coalesce(s.reviewed_number, 0)
        and not (select blocked from operators where id = f.operator_id)), false)
    from ${FAMILY}, lateral (select * from feedback where record_id = s.id and review = 'approved' offset 0) f),
  has_relations = r.superseded_by is not null or r.merged_into is not null or (
    select true from relations where from_id = r.id
    union all select true from relations where to_id = r.id
    union all select true from records where merged_into = r.id
    union all select true from records where superseded_by = r.id
    limit 1) is not null`;

interface Refresh {
  changed: Set<string>;
  /** These keep the `updated_at` that they came with. */
  created: Set<string>;
  /** Changed in a way that other records show: in title, status or place. */
  edited: Set<string>;
  /** Other records that the changes name. */
  named: Set<string>;
  generation: number;
  now: string;
}

/** Counts again, and stamps, every record that shows something of what changed. Returns their ids. */
export async function refreshRecords(tx: Db, refresh: Refresh): Promise<string[]> {
  if (refresh.changed.size === 0) return [];
  const neighbours = sql`
    union select neighbour, false from unnest(${textArray(refresh.edited)}) e(id), lateral (
      select id from records where problem_id = e.id
      union all select id from records where merged_into = e.id
      union all select id from records where superseded_by = e.id
      union all select unnest(array[merged_into, superseded_by]) from records where id = e.id
      union all select to_id from relations where from_id = e.id
      union all select from_id from relations where to_id = e.id) n(neighbour)
    union select unnest(${textArray(refresh.named)}), false`;
  const touched = await rows<{ id: string }>(
    tx,
    sql`
      with affected(id, updated) as (
        select unnest(array[c.id, (select problem_id from records where id = c.id)]), true
        from unnest(${textArray(refresh.changed)}) c(id)
        ${refresh.edited.size > 0 ? neighbours : sql``}),
      updated as (select id from affected where updated except select unnest(${textArray(refresh.created)}))
      update records r set ${COUNTS}, generation = ${refresh.generation},
        updated_at = case when r.id in (select id from updated) then ${refresh.now} else r.updated_at end
      where r.id = any(array(select distinct id from affected))
      returning r.id`,
  );
  return touched.map(({ id }) => id);
}

export async function countAgain(tx: Db, ids: string[]): Promise<void> {
  await tx.execute(sql`update records r set ${COUNTS} where r.id = any(${textArray(ids)})`);
}
