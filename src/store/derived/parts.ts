import type { SQL } from "drizzle-orm";
import { sql } from "drizzle-orm";
import { unsafeRevisions } from "../../../db/derived.ts";
import { outcomes, type records, revisions, type storeState } from "../../../db/schema.ts";
import { MATCHER_VERSION } from "../../matching/keys.ts";
import { scanValue } from "../../model/privacy/scan.ts";
import { r } from "../aliases.ts";
import { type ColumnName, pick } from "../engine/fields.ts";
import type { Db } from "../engine/sql.ts";
import { insertRows, isAnyOf } from "../engine/sql.ts";
import { recount } from "../evidence/recount.ts";
import { relinkRevisions } from "../evidence/steps.ts";
import { copyToRecords } from "../records/insert.ts";
import { isNotWithdrawn } from "../records/listed.ts";
import { loadRecords, loadRevision } from "../records/load.ts";
import { recountRecordRows } from "./record-counts.ts";
import { reindex } from "./reindex.ts";
import { forgetSolutionTexts } from "./solution-texts.ts";
import { indexWithdrawnFixes } from "./withdrawn-fixes.ts";

/** Rows that follow from what users stored, by rules that change between releases. */
export interface DerivedPart {
  name: string;
  /** Raise it when the code that makes the rows changes. It never falls. */
  version: number;
  /** Which records `r` have rows. */
  records: SQL;
  rebuild(tx: Db, ids: string[]): Promise<void>;
  /** How many it takes at once in a restore, if more than in a slice. */
  restoredAtOnce?: number;
}

const PROBLEMS = sql`${r.kind} = 'problem'`;

export async function rebuildEvidence(tx: Db, ids: string[]): Promise<void> {
  for (const id of ids) {
    await relinkRevisions(tx, id);
    await recount(tx, id);
  }
  await recountRecordRows(tx, ids);
}

async function rebuildRecordColumns(tx: Db, ids: string[]): Promise<void> {
  const loaded = [...(await loadRecords(tx, ids)).values()];
  await copyToRecords(
    tx,
    loaded.map(({ state: { id, kind }, revision }) => ({
      id,
      kind,
      revision: revision.number,
      content: revision.content,
      publicSafe: revision.public_safe,
    })),
  );
  await recountRecordRows(tx, ids);
}

async function rebuildPrivacy(tx: Db, ids: string[]): Promise<void> {
  await tx.delete(unsafeRevisions).where(isAnyOf(unsafeRevisions.record_id, ids));
  const stored = await tx
    .select(pick(revisions, "record_id", "revision"))
    .from(revisions)
    .where(isAnyOf(revisions.record_id, ids));
  const unsafe = [];
  for (const one of stored) {
    const content = (await loadRevision(tx, one.record_id, one.revision))?.revision.content;
    if ((await scanValue(content)).length > 0) unsafe.push(one);
  }
  await insertRows(tx, unsafeRevisions, unsafe);
  // Search engines are kept from a record with findings.
  await rebuildRecordColumns(tx, ids);
}

async function rebuildSearch(tx: Db, ids: string[]): Promise<void> {
  await forgetSolutionTexts(tx, ids);
  await reindex(tx, ids, ["search"]);
}

/** In the order in which they are rebuilt: what lookup needs comes first. */
export const DERIVED_PARTS: DerivedPart[] = [
  {
    name: "signatures",
    version: MATCHER_VERSION,
    records: PROBLEMS,
    rebuild: (tx, ids) => reindex(tx, ids, ["signatures"]),
  },
  {
    name: "evidence",
    version: 4,
    records: sql`${r.kind} = 'solution'
      and (${r.current_revision} > 1 or exists (select from ${outcomes} where ${outcomes.record_id} = ${r.id}))`,
    rebuild: rebuildEvidence,
  },
  { name: "record_columns", version: 3, records: sql`true`, rebuild: rebuildRecordColumns },
  // Each call writes the counts of common terms once more.
  { name: "search", version: 5, records: PROBLEMS, rebuild: rebuildSearch, restoredAtOnce: 2000 },
  {
    name: "withdrawn_fixes",
    version: 1,
    records: sql`${PROBLEMS} and not (${isNotWithdrawn("r")})`,
    rebuild: indexWithdrawnFixes,
  },
  { name: "privacy", version: 1, records: sql`true`, rebuild: rebuildPrivacy },
];

/** What an export leaves out, beside the tables of db/derived.ts. `title` is copied too, but format 1 holds it. */
export const DERIVED_COLUMNS: { store_state: ColumnName<typeof storeState>[]; records: ColumnName<typeof records>[] } =
  {
    store_state: ["id", "change_number", "epoch", "rebuilt_slices"],
    records: [
      "product",
      "product_key",
      "stated_review",
      "passes_gate",
      "solution_count",
      "outcome_count",
      "group_count",
      "feedback_count",
      "answer_count",
      "has_relations",
      "has_wordings",
      "has_open_question",
      "reported_outdated",
      "reported_incorrect",
      "reproduced_at",
      "merit",
      "repository",
      "for_repository",
    ],
  };
