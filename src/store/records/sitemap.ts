import { sql } from "drizzle-orm";
import type { Kind } from "../../model/fields.ts";
import type { PageRequest } from "../../model/pagination.ts";
import type { Db } from "../engine/sql.ts";
import { countRows, pageSlice, rows } from "../engine/sql.ts";
import { IN_USE } from "./list.ts";

const INDEXABLE = sql`records r where r.passes_gate and ${IN_USE}`;

export function countIndexable(db: Db): Promise<number> {
  return countRows(db, INDEXABLE);
}

export function pageOfIndexable(db: Db, page: PageRequest): Promise<{ id: string; kind: Kind; updated_at: string }[]> {
  return rows(db, sql`select r.id, r.kind, r.updated_at from ${INDEXABLE} order by r.position ${pageSlice(page)}`);
}
