import { z } from "zod";
import { Feedback, Outcome } from "../evidence/evidence.ts";
import { Id, Kind, nonBlank, RevisionNumber, strictObject } from "../fields.ts";
import { stringsIn } from "../json.ts";
import { Pagination } from "../pagination.ts";
import { Author } from "../records/content.ts";
import { Submitter } from "../records/document.ts";
import { FieldChange } from "../records/history.ts";
import { contentFields, RelationInput } from "../records/input.ts";
import { Wording } from "../share/share.ts";
import { shorten } from "../text.ts";

export const Summary = nonBlank(2000);

const newFields = {
  ...contentFields,
  id: Id.optional().describe("Made from the title when left out."),
  title: nonBlank(1000),
  relations: z.array(RelationInput).max(100).nullish(),
  summary: Summary.optional(),
};

export const NewSolution = strictObject({ ...newFields, kind: z.literal("solution").optional() }).meta({
  id: "NewSolution",
});
export type NewSolution = z.infer<typeof NewSolution>;

export const NewProblem = strictObject({
  ...newFields,
  kind: z.literal("problem").optional(),
  children: z.array(NewSolution).max(100).nullish(),
}).meta({ id: "NewProblem" });
export type NewProblem = z.infer<typeof NewProblem>;

export const NewRevision = strictObject({
  base_revision: RevisionNumber,
  summary: Summary,
  keep_evidence: z.boolean().optional().describe("From an editor: the steps were reworded, and are the same steps."),
  ...contentFields,
}).meta({
  id: "NewRevision",
});
export type NewRevision = z.infer<typeof NewRevision>;

/** A change to the records that an editor publishes at once and a contributor proposes. */
export type Submission =
  | { action: "problem"; target: null; input: NewProblem }
  | { action: "solution"; target: string; input: NewSolution }
  | { action: "revision"; target: string; input: NewRevision };

export const Duplicate = z
  .object({ id: z.string(), title: z.string(), url: z.string(), reason: z.enum(["signature", "similar", "title"]) })
  .meta({ id: "Duplicate" });
export type Duplicate = z.infer<typeof Duplicate>;

export const DuplicateQuery = strictObject({ title: nonBlank(1000), signatures: z.array(z.string()) });
export type DuplicateQuery = z.infer<typeof DuplicateQuery>;

export const Submitted = z
  .object({
    state: z.enum(["published", "pending"]),
    id: z.string().describe("The record's id once published; while pending, the proposal's."),
    revision: z.int().optional(),
    url: z.string(),
    duplicates: z.array(Duplicate),
  })
  .meta({ id: "Submitted" });
export type Submitted = z.infer<typeof Submitted>;

export const ProposalState = z.enum(["pending", "approved", "rejected"]);
export type ProposalState = z.infer<typeof ProposalState>;

export const Proposal = z
  .object({
    id: z.string(),
    action: z.enum(["problem", "solution", "revision", "share"]),
    target: z.string().nullable().describe("The record to revise, or the problem of a new solution."),
    input: z.record(z.string(), z.unknown()).nullable().describe("As sent. Null once published or suppressed."),
    abridged: z
      .literal(true)
      .optional()
      .describe("In a list: `input` is large, and holds only its title and the like."),
    state: ProposalState,
    author: Author,
    verified: z.boolean(),
    created_at: z.string(),
    decided_at: z.string().nullable(),
    decided_by: Submitter.nullable(),
    reason: z.string().nullable(),
    published: z.object({ id: z.string(), revision: z.int() }).nullable(),
  })
  .meta({ id: "Proposal" });
export type Proposal = z.infer<typeof Proposal>;

export const ProposalDetail = z
  .object({
    ...Proposal.shape,
    changes: z.array(FieldChange),
    duplicates: z.array(Duplicate),
    obstacle: z.string().nullable().describe("Why a pending proposal can no longer be approved."),
  })
  .meta({ id: "ProposalDetail" });
export type ProposalDetail = z.infer<typeof ProposalDetail>;

export const ProposalList = z.object({ results: z.array(Proposal), pagination: Pagination });
export type ProposalList = z.infer<typeof ProposalList>;

export const PendingItems = z.object({ results: z.array(z.union([Outcome, Feedback])), pagination: Pagination });
export type PendingItems = z.infer<typeof PendingItems>;

/** The most pressing first. */
export const AttentionReason = z.enum([
  "reported_incorrect",
  "unreviewed",
  "reported_outdated",
  "refuted",
  "open_question",
  "stale",
  "no_solution",
]);
export type AttentionReason = z.infer<typeof AttentionReason>;

export const AttentionList = z.object({
  results: z.array(
    z.object({
      id: z.string(),
      kind: Kind,
      problem_id: z.string().nullable().describe("Of a solution."),
      title: z.string(),
      reasons: z.array(AttentionReason),
      generation: z.int().describe("Send it as `seen` with a review, which then answers nothing that came later."),
      notes: z.array(Feedback).describe("Up to five open corrections and questions, with those of its solutions."),
      wordings: z.array(Wording).describe("Those that are unreviewed."),
    }),
  ),
  pagination: Pagination,
});
export type AttentionList = z.infer<typeof AttentionList>;

/** What a proposal is about, in a line. */
export function proposalTitle({ action, input }: Pick<Proposal, "action" | "input">): string {
  const candidates =
    action === "revision" ? [input?.summary] : [input?.title, input?.signatures, input?.symptom, input?.fix];
  return shorten(stringsIn(candidates)[0] ?? "Proposal", 200);
}
