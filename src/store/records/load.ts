import { sql } from "drizzle-orm";
import type { Status } from "../../model/fields.ts";
import { negativeResults } from "../../model/pack/negative-results.ts";
import type { NegativeResult } from "../../model/records/document.ts";
import type { RecordState, RecordTitles, StoredRecord } from "../../model/records/stored.ts";
import { type Db, preparedRows, rows, textArray, textParam } from "../engine/sql.ts";
import { STORED_COLUMNS, type StoredRow, toStored, withRevision } from "./stored-rows.ts";

const param = sql.placeholder;

const byIds = preparedRows<StoredRow>(
  "records_by_ids",
  sql`select ${STORED_COLUMNS} from json_array_elements_text(${param("ids")}::text::json) asked(id),
    lateral (select * from records where id = asked.id limit 1) r,
    ${withRevision(sql`coalesce(${param("revision")}::int, r.current_revision)`)}`,
);

/** The current revision of each id that exists. */
export async function loadRecords(db: Db, ids: Iterable<string>): Promise<Map<string, StoredRecord>> {
  const wanted = [...ids];
  const found = wanted.length > 0 ? await byIds(db, { ids: JSON.stringify(wanted), revision: null }) : [];
  return new Map(found.map((row) => [row.id, toStored(row)]));
}

export async function loadRevision(db: Db, id: string, revision: number): Promise<StoredRecord | undefined> {
  const [row] = await byIds(db, { ids: JSON.stringify([id]), revision });
  return row && toStored(row);
}

/** `problem_status` is that of a solution's problem. */
export type LoadedState = RecordState & { problem_status: Status | null };

const stateById = preparedRows<LoadedState>(
  "record_state",
  sql`select r.*, (select status from records where id = r.problem_id) as problem_status
    from records r where id = ${textParam("id")}`,
);

export async function loadState(db: Db, id: string): Promise<LoadedState | undefined> {
  return (await stateById(db, { id }))[0];
}

export async function loadTitles(db: Db, ids: string[]): Promise<RecordTitles> {
  const found = await rows<Pick<RecordState, "id" | "kind" | "title">>(
    db,
    sql`select id, kind, title from records where id = any(${textArray(ids)})`,
  );
  return new Map(found.map((record) => [record.id, record]));
}

/** Whether a revision after `revision` came from another operator, or not by import. */
export async function revisedByOthers(db: Db, id: string, revision: number, operatorId: string): Promise<boolean> {
  const later = await rows(
    db,
    sql`select 1 from revisions where record_id = ${id} and revision > ${revision}
      and (submitted_by <> ${operatorId} or not by_import) limit 1`,
  );
  return later.length > 0;
}

export async function existingIds(db: Db, ids: Iterable<string>): Promise<Set<string>> {
  const found = await rows<{ id: string }>(db, sql`select id from records where id = any(${textArray(ids)})`);
  return new Set(found.map(({ id }) => id));
}

const MOST_DUPLICATES = 20;

/** The negative results of the problems that were merged into this one. */
export async function loadMergedDeadEnds(db: Db, id: string): Promise<NegativeResult[]> {
  const merged = await rows<{ entries: string[] | null }>(
    db,
    sql`select v.data->'pack'->'known_negative_results' as entries
      from records r join revisions v on v.record_id = r.id and v.revision = r.current_revision
      where r.merged_into = ${id} order by r.position limit ${MOST_DUPLICATES}`,
  );
  return merged.flatMap(({ entries }) => negativeResults("problem", { pack: { known_negative_results: entries } }));
}
