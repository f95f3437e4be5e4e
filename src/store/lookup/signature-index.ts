import { sql } from "drizzle-orm";
import type { IndexedSignature, SignatureIndex } from "../../matching/find-matches.ts";
import { type Db, preparedRows } from "../engine/sql.ts";

const asked = sql`json_array_elements_text(${sql.placeholder("asked")}::text::json) asked(value)`;

// `order by` makes a saturated key return the same rows on every node; the index already has that order.
// `offset 0` keeps the planner from pulling the subquery up, which would run it again for the `where`.
const postings = preparedRows<{ postings: [key: number, ids: number[]][] | null }>(
  "postings",
  sql`
    select json_agg(json_build_array(asked.value::bigint, found.ids)) as postings from ${asked}, lateral (
      select array(
        select signature_id from signature_keys where key = asked.value::bigint
        order by signature_id limit ${sql.placeholder("cap")}) as ids
      offset 0) found
    where cardinality(found.ids) > 0`,
);

const signatures = preparedRows<IndexedSignature>(
  "signatures",
  sql`
    select s.id, s.problem_id as "problemId", (select product from records where id = s.problem_id),
      (select title from records where id = s.problem_id), s.text
    from ${asked}, lateral (select * from signatures where id = asked.value::int limit 1) s`,
);

export function signatureIndex(db: Db): SignatureIndex {
  return {
    async postings(keys, cap) {
      const [row] = await postings(db, { asked: JSON.stringify(keys), cap });
      return new Map(row?.postings ?? []);
    },
    signatures: (ids) => signatures(db, { asked: JSON.stringify(ids) }),
  };
}
