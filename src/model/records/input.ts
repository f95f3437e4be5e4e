import { z } from "zod";
import { Refusal } from "../errors.ts";
import { DateOrTime, Id, Kind, nonBlank, RevisionNumber, Status, strictObject } from "../fields.ts";
import { isObject } from "../json.ts";
import { validate } from "../validate.ts";
import { Author, Data, Name, Provenance, Source } from "./content.ts";
import { normaliseDates } from "./dates.ts";

export const DeclaredRelationType = z.enum(["related", "leads_to", "confused_with"]);
export type DeclaredRelationType = z.infer<typeof DeclaredRelationType>;

export const RelationType = z.enum([...DeclaredRelationType.options, "duplicate_of", "supersedes"]);
export type RelationType = z.infer<typeof RelationType>;

const ignored = z.unknown().optional();

export const RelationInput = strictObject({
  type: RelationType,
  id: Id,
  /** `in` states the relation from the other end: that record leads to this one. */
  direction: z.enum(["out", "in"]).optional(),
  check: z.string().max(4000).nullish().describe("For confused_with, how to tell the two apart. Otherwise a note."),
  kind: ignored,
  title: ignored,
  url: ignored,
}).meta({ id: "RelationInput" });
export type RelationInput = z.infer<typeof RelationInput>;

/** The fields of a revision as a writer sends them: one left out stays as it is, and null clears. */
export const contentFields = {
  title: nonBlank(1000).optional(),
  body: z.string().nullish(),
  language: z
    .string()
    .regex(/^[A-Za-z]{2,8}([-_][A-Za-z0-9]{1,8}){0,4}$/, "must be a language tag such as en or pt-BR")
    .nullish(),
  product: nonBlank(200).nullish(),
  provenance: Provenance.nullish(),
  data: Data.nullish(),
  sources: z.array(Source).max(500).nullish(),
  warnings: z.array(z.string()).max(100).nullish(),
};

/** Keys that the server derives. A served record holds them, so reading one back must let them pass. */
export const DERIVED_KEYS = [
  "schema_version",
  "type",
  "current_revision",
  "representation_links",
  "canonical_url",
  "url",
  "pagination",
  "generation",
  "history",
  "submitted_by",
  "discussion_answer_count",
  "outcomes",
  "feedback",
  "groups",
  "support",
  "seo",
  "negative_results",
  "wordings",
  "unreviewed",
  "freshness",
  "notices",
] as const;

const recordFields = {
  ...(Object.fromEntries(DERIVED_KEYS.map((key) => [key, ignored])) as {
    [Key in (typeof DERIVED_KEYS)[number]]: typeof ignored;
  }),
  ...contentFields,
  id: Id,
  revision: RevisionNumber.optional(),
  problem_id: Id.nullish(),
  status: Status.optional(),
  status_reason: nonBlank(2000).nullish(),
  superseded_by: Id.nullish(),
  created_at: DateOrTime.optional(),
  revised_at: DateOrTime.optional(),
  updated_at: DateOrTime.optional(),
  author: Author.nullish(),
  author_id: Name,
  author_name: Name,
  operator_id: Name,
  operator_name: Name,
  relations: z.array(RelationInput).max(1000).nullish(),
};

export const ChildInput = strictObject({ ...recordFields, kind: z.literal("solution").optional() }).meta({
  id: "SolutionInput",
});
export type ChildInput = z.infer<typeof ChildInput>;

export const RecordInput = strictObject({ ...recordFields, kind: Kind, children: z.array(ChildInput).nullish() }).meta({
  id: "RecordInput",
  description: "A record to import. A new one needs id, kind and title. Keys that the server derives are ignored.",
});
export type RecordInput = z.infer<typeof RecordInput>;

/** Checks `value` and returns it with only its dates respelt, because zod's copy would put its keys in another order. */
export function checkRecord(value: unknown): RecordInput {
  if (!isObject(value)) throw new Refusal("invalid_input", "A record must be an object with id, kind and title.");
  normaliseDates(value);
  validate(RecordInput, value);
  return value as RecordInput;
}
