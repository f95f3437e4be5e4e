import { bigint, boolean, customType, index, integer, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import type { Environment, Result } from "../src/model/evidence/evidence.ts";

// What can be built again from the tables of schema.ts. An export leaves all of it out.

const tsvector = customType<{ data: string }>({ dataType: () => "tsvector" });
const count = () => integer().notNull().default(0);

/** The version of the code that made each part's rows, and how far its rebuild has come. */
export const derivedParts = pgTable("derived_parts", {
  name: text().primaryKey(),
  version: count(),
  total: count(),
  remaining: count(),
});

/** The records whose rows in a part are still those of another version. */
export const rebuildQueue = pgTable(
  "rebuild_queue",
  { part: text().notNull(), record_id: text().notNull() },
  (table) => [primaryKey({ columns: [table.part, table.record_id] })],
);

export const signatures = pgTable(
  "signatures",
  {
    id: integer().primaryKey().generatedByDefaultAsIdentity(),
    problem_id: text().notNull(),
    text: text().notNull(),
    /** Kept here so that its rows in signature_keys can be deleted without a second index. */
    keys: bigint({ mode: "number" }).array().notNull(),
  },
  (table) => [index("signatures_by_problem").on(table.problem_id)],
);

export const signatureKeyRows = pgTable(
  "signature_keys",
  { key: bigint({ mode: "number" }).notNull(), signature_id: integer().notNull() },
  (table) => [primaryKey({ columns: [table.key, table.signature_id] })],
);

/** One row a listed problem, with the text of its solutions. */
export const searchDocuments = pgTable(
  "search_documents",
  { problem_id: text().primaryKey(), product: text().notNull(), text: text().notNull(), words: tsvector().notNull() },
  (table) => [index("search_documents_by_words").using("gin", table.words)],
);

/** Listed problems by the product as they spell it. Those without one count under the empty name. */
export const productCounts = pgTable("product_counts", {
  name: text().primaryKey(),
  slug: text(),
  problems: count(),
});

const revisionOf = () => ({ record_id: text().notNull(), revision: integer().notNull() });

const results = () => ({
  worked: count(),
  partly_worked: count(),
  did_not_work: count(),
  unverified_worked: count(),
  unverified_partly_worked: count(),
  unverified_did_not_work: count(),
});

/** Revisions in which the privacy guard finds something. */
export const unsafeRevisions = pgTable("unsafe_revisions", revisionOf(), (table) => [
  primaryKey({ columns: [table.record_id, table.revision] }),
]);

/** For a solution with several revisions: which of them give the same steps, and so share their evidence. */
export const revisionSteps = pgTable(
  "revision_steps",
  {
    ...revisionOf(),
    /** Null for a suppressed revision. */
    steps_hash: text(),
    /** The first with these steps. The three tables below count under its number. */
    evidence_revision: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.record_id, table.revision] })],
);

/** Each operator's latest counted outcome in each environment. */
export const standings = pgTable(
  "standings",
  {
    ...revisionOf(),
    operator_id: text().notNull(),
    environment_key: text().notNull(),
    product_key: text().notNull().default(""),
    version_key: text().notNull(),
    verified: boolean().notNull(),
    result: text().$type<Result>().notNull(),
    reported_at: text(),
  },
  (table) => [
    primaryKey({ columns: [table.record_id, table.revision, table.operator_id, table.environment_key] }),
    index("standings_by_result").on(table.record_id, table.revision, table.operator_id, table.result),
    index("standings_by_version").on(table.record_id, table.revision, table.version_key),
    index("standings_by_time").on(table.record_id, table.revision, table.reported_at),
  ],
);

export const outcomeGroups = pgTable(
  "outcome_groups",
  {
    ...revisionOf(),
    environment_key: text().notNull(),
    /** Null while only unreviewed text names it. */
    environment: json().$type<Environment>(),
    number: bigint({ mode: "number" }).notNull(),
    ...results(),
  },
  (table) => [
    primaryKey({ columns: [table.record_id, table.revision, table.environment_key] }),
    index("outcome_groups_by_record").on(table.record_id, table.number),
  ],
);

/** Operators by their overall result, for one revision of a solution. */
export const tallies = pgTable(
  "tallies",
  {
    ...revisionOf(),
    ...results(),
    independent: count(),
    independent_partly: count(),
    outcome_count: count(),
    group_count: count(),
    reproduced_at: text(),
  },
  (table) => [primaryKey({ columns: [table.record_id, table.revision] })],
);
