import { sql } from "drizzle-orm";
import { signatureKeys } from "../../matching/keys.ts";
import { productSlug } from "../../model/fields.ts";
import { signaturesOf } from "../../model/records/content.ts";
import { distinctWords, type Searchable, searchText } from "../../model/records/search-text.ts";
import { type Db, jsonBatches, rows, textArray } from "../engine/sql.ts";

const PROBLEMS_AT_ONCE = 100;

type Member = Searchable & { id: string; family: string };

/** Each listed problem with its solutions and the duplicates that were merged into it. */
async function loadFamilies(tx: Db, problemIds: string[]): Promise<Member[][]> {
  const members = await rows<Member>(
    tx,
    sql`
      select p.id as family, m.id, m.kind, v.title, v.body, v.product, v.data
      from records p, lateral (
        select p.id, p.kind, p.current_revision, 0::bigint as position
        union all select id, kind, current_revision, position from records where problem_id = p.id and status <> 'withdrawn'
        union all select id, kind, current_revision, position from records where merged_into = p.id) m,
        lateral (select * from revisions where record_id = m.id and revision = m.current_revision limit 1) v
      where p.id = any(${textArray(problemIds)}) and p.status <> 'withdrawn' and p.merged_into is null
      order by p.position, m.position`,
  );
  const families = new Map<string, Member[]>();
  for (const member of members) {
    if (member.id === member.family) families.set(member.id, [member]);
    else families.get(member.family)?.push(member);
  }
  return [...families.values()];
}

/** Deletes, because `truncate` would hold up readers until the commit. */
export async function forgetAll(tx: Db): Promise<void> {
  for (const table of ["signature_keys", "signatures", "search_documents", "product_counts"]) {
    await tx.execute(sql`delete from ${sql.identifier(table)}`);
  }
}

async function forget(tx: Db, problemIds: string[]): Promise<void> {
  await tx.execute(sql`
    with gone as (delete from search_documents where problem_id = any(${textArray(problemIds)}) returning product)
    update product_counts set problems = problems - g.count
    from (select product, count(*) from gone group by product) g where name = g.product`);
  const gone = await rows<{ id: number; keys: string }>(
    tx,
    sql`delete from signatures where problem_id = any(${textArray(problemIds)}) returning id, keys::text`,
  );
  for (const { id, keys } of gone) {
    await tx.execute(sql`delete from signature_keys where key = any(${keys}::text::bigint[]) and signature_id = ${id}`);
  }
}

async function index(tx: Db, families: Member[][]): Promise<void> {
  const signatureRows: object[] = [];
  const documents: object[] = [];
  for (const [problem, ...others] of families) {
    if (!problem) continue;
    const problems = [problem, ...others.filter(({ kind }) => kind === "problem")];
    const signatures = [...new Set(problems.flatMap(({ data }) => signaturesOf(data)))];
    signatureRows.push(...signatures.map((text) => ({ problem_id: problem.id, text, keys: signatureKeys(text) })));
    const { headline, text } = searchText(
      problem,
      signatures,
      others.filter(({ kind }) => kind === "solution"),
    );
    const product = { product: problem.product ?? "", slug: problem.product && productSlug(problem.product) };
    documents.push({ id: problem.id, ...product, text, headline: distinctWords(headline), words: distinctWords(text) });
  }
  for (const batch of jsonBatches(signatureRows)) {
    await tx.execute(sql`
      with added as (
        insert into signatures (problem_id, text, keys)
        select problem_id, text, keys from json_populate_recordset(null::signatures, ${batch}) returning id, keys)
      insert into signature_keys select unnest(keys), id from added`);
  }
  for (const batch of jsonBatches(documents)) {
    await tx.execute(sql`
      with d as (
        select * from json_to_recordset(${batch}) d(id text, product text, slug text, text text, headline text, words text)),
      counted as (
        insert into product_counts select product, slug, count(*) from d group by product, slug
        on conflict (name) do update set problems = product_counts.problems + excluded.problems)
      insert into search_documents
      select id, product, text, setweight(to_tsvector('english', headline), 'A') || to_tsvector('english', words) from d`);
  }
}

/** Writes again the lookup and search rows of these problems, and of the problems of these solutions. */
export async function reindexProblemsOf(tx: Db, recordIds: Set<string>): Promise<void> {
  if (recordIds.size === 0) return;
  const problems = await rows<{ id: string }>(
    tx,
    sql`select distinct coalesce(problem_id, id) as id from records where id = any(${textArray(recordIds)})`,
  );
  for (let start = 0; start < problems.length; start += PROBLEMS_AT_ONCE) {
    const ids = problems.slice(start, start + PROBLEMS_AT_ONCE).map(({ id }) => id);
    await forget(tx, ids);
    await index(tx, await loadFamilies(tx, ids));
  }
}
