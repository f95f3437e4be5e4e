import { and, sql } from "drizzle-orm";
import { records, wordings } from "../../../db/schema.ts";
import { signaturesOf } from "../../model/records/content.ts";
import type { IndexedProblem } from "../../model/search/document.ts";
import { r, s, v } from "../aliases.ts";
import { jsonList, names, pick, qualified } from "../engine/fields.ts";
import type { Db } from "../engine/sql.ts";
import { isAnyOf } from "../engine/sql.ts";
import { listed } from "../records/listed.ts";
import { revisionOf } from "../records/stored-rows.ts";
import { SearchCounts } from "./search-counts.ts";
import { indexSearchText } from "./search-text.ts";
import { indexSignatures } from "./signatures.ts";
import { indexWithdrawnFixes } from "./withdrawn-fixes.ts";

const PROBLEMS_AT_ONCE = 100;

const MEMBER = qualified({
  family: r.id,
  status: r.status,
  id: s.id,
  ...pick(v, "title", "body", "product", "data"),
  wordings: jsonList(
    wordings.text,
    sql`${wordings} where ${wordings.problem_id} = ${s.id} order by ${wordings.number}`,
  ),
});

/** Each listed problem with the duplicates that were merged into it. */
async function loadIndexedProblems(tx: Db, problemIds: string[]): Promise<IndexedProblem[]> {
  const members = await tx
    .select(MEMBER)
    .from(sql`${records} r, lateral (
      select ${r.id}, ${r.current_revision}, 0::bigint as ${names(s.position)}
      union all select ${records.id}, ${records.current_revision}, ${records.position}
      from ${records} where ${records.merged_into} = ${r.id}) s, ${revisionOf(s.id, s.current_revision)}`)
    .where(and(isAnyOf(r.id, problemIds), listed("r")))
    .orderBy(r.position, s.position);
  const problems = new Map<string, IndexedProblem>();
  for (const member of members) {
    const family = problems.get(member.family) ?? {
      id: member.id,
      status: member.status,
      problem: member,
      signatures: [],
      duplicates: [],
    };
    problems.set(member.family, family);
    if (member.id !== member.family) family.duplicates.push(member);

    family.signatures = [...new Set([...family.signatures, ...signaturesOf(member.data), ...member.wordings])];
  }
  return [...problems.values()];
}

const INDEXES = { signatures: indexSignatures, search: indexSearchText, withdrawn: indexWithdrawnFixes };

/** Writes again the lookup and search rows of these problems, and of the problems of these solutions. */
export async function reindex(
  tx: Db,
  recordIds: string[],
  indexes: (keyof typeof INDEXES)[] = ["signatures", "search", "withdrawn"],
): Promise<void> {
  if (recordIds.length === 0) return;
  const problems = await tx
    .selectDistinct({ id: sql<string>`coalesce(${records.problem_id}, ${records.id})` })
    .from(records)
    .where(isAnyOf(records.id, recordIds));
  const counts = new SearchCounts();
  for (let start = 0; start < problems.length; start += PROBLEMS_AT_ONCE) {
    const ids = problems.slice(start, start + PROBLEMS_AT_ONCE).map(({ id }) => id);
    const indexed = await loadIndexedProblems(tx, ids);
    for (const name of indexes) await INDEXES[name](tx, ids, indexed, recordIds, counts);
    if (counts.isFull) await counts.save(tx);
  }
  await counts.save(tx);
}
