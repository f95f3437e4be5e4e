import { sql } from "drizzle-orm";
import { offsetOf, type PageRequest } from "../../model/pagination.ts";
import type { RecordDocument } from "../../model/records/document.ts";
import type { StoredRecord } from "../../model/records/stored.ts";
import { batched } from "../engine/batched.ts";
import { type Db, preparedRows } from "../engine/sql.ts";
import { STORED_COLUMNS, type StoredRow, toStored, withRevision } from "./stored-rows.ts";

export interface Family {
  record: StoredRecord;
  history: RecordDocument["history"];
  children: StoredRecord[];
}

interface Asked {
  id: string;
  /** Without it, the current one. */
  revision?: number;
  page: PageRequest;
}

/** The record itself has place 0, and its solutions follow by place. */
type MemberRow = StoredRow & { asked: number; place: number; history: Family["history"] };

const members = preparedRows<MemberRow>(
  "record_families",
  sql`
    select asked.number::int - 1 as asked, r.place, ${STORED_COLUMNS}, case when r.place = 0 then (
      select json_agg(json_strip_nulls(json_build_object('revision', h.revision, 'created_at', h.created_at,
        'suppressed', nullif(h.suppressed_at is not null, false))) order by h.revision)
      from revisions h where h.record_id = r.id) end as history
    from rows from (
        json_to_recordset(${sql.placeholder("asked")}::text::json) as (id text, revision int, skip bigint, take int))
        with ordinality asked(id, revision, skip, take, number),
      lateral (
        select *, 0 as place, coalesce(asked.revision, current_revision) as wanted from records where id = asked.id
        union all (
          select *, position, current_revision from records where problem_id = asked.id and status <> 'withdrawn'
          order by position offset asked.skip limit asked.take)) r,
      ${withRevision(sql`r.wanted`)}`,
);

async function loadFamilies(db: Db, asked: readonly Asked[]): Promise<(Family | undefined)[]> {
  const families = asked.map((): Family | undefined => undefined);
  const sent = asked.map(({ id, revision, page }) => ({ id, revision, skip: offsetOf(page), take: page.limit }));
  const found = await members(db, { asked: JSON.stringify(sent) });
  for (const row of found.sort((a, b) => a.place - b.place)) {
    if (row.place === 0) families[row.asked] = { record: toStored(row), history: row.history, children: [] };
    else families[row.asked]?.children.push(toStored(row));
  }
  return families;
}

/** A record with one page of its solutions. */
export const loadFamily = batched(loadFamilies);
