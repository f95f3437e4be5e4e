import { type FieldError, Refusal } from "../../model/errors.ts";
import { idFromTitle } from "../../model/ids.ts";
import { scanValue } from "../../model/privacy/scan.ts";
import {
  applyChanges,
  applySolutionChanges,
  assertWithinLimit,
  sameContent,
} from "../../model/records/apply-changes.ts";
import { type Author, type Content, signaturesOf } from "../../model/records/content.ts";
import { contentWarnings } from "../../model/records/content-warnings.ts";
import { revisionFingerprints } from "../../model/records/fingerprints.ts";
import type { RelationInput } from "../../model/records/input.ts";
import type { RecordState } from "../../model/records/stored.ts";
import type { Duplicate, NewProblem, NewRevision, NewSolution, Submission } from "../../model/review/proposal.ts";
import type { Db } from "../../store/engine/sql.ts";
import { existingIds } from "../../store/records/load.ts";
import { duplicateProblems, duplicateSolutions } from "../lookup/find-duplicates.ts";
import { assertNeverSuppressed } from "../write/refuse-suppressed.ts";
import { assertRoomForSolutions, requireLiveRecord, requireRecord, requireRevision } from "../write/require-record.ts";
import { followingSolutions, type RevisionPlan } from "./publish.ts";
import { assertNoSelfRelation } from "./relate.ts";

export type Planned = RevisionPlan & { relations?: RelationInput[] | null };
type Unscanned = Omit<Planned, "publicSafe">;

async function currentContent(db: Db, state: RecordState): Promise<Content> {
  return (await requireRevision(db, state, state.current_revision)).revision.content;
}

function newSolution(input: NewSolution, problemId: string, problem: Content, author: Author): Unscanned {
  const content = applySolutionChanges(undefined, input, author, { before: problem, after: problem });
  const id = input.id ?? idFromTitle(input.title);
  return { id, kind: "solution", problemId, revision: 1, content, relations: input.relations };
}

function newProblem(input: NewProblem, author: Author): [Unscanned, ...Unscanned[]] {
  const content = applyChanges("problem", undefined, input, author);
  const id = input.id ?? idFromTitle(input.title);
  const children = (input.children ?? []).map((child) => newSolution(child, id, content, author));
  return [{ id, kind: "problem", problemId: null, revision: 1, content, relations: input.relations }, ...children];
}

async function newRevision(db: Db, id: string, input: NewRevision, author: Author): Promise<Unscanned> {
  const state = await requireLiveRecord(db, id);
  if (input.base_revision !== state.current_revision) {
    const detail = `The base is revision ${input.base_revision}, and ${id} is at ${state.current_revision}.`;
    throw new Refusal("revision_conflict", detail);
  }
  const before = await currentContent(db, state);
  const problem = state.problem_id && (await currentContent(db, await requireRecord(db, state.problem_id)));
  const after = problem
    ? applySolutionChanges(before, input, author, { before: problem, after: problem })
    : applyChanges("problem", before, input, author);
  if (sameContent(before, after)) throw new Refusal("nothing_changed", "The result equals the current revision.");
  return {
    id,
    kind: state.kind,
    problemId: state.problem_id,
    revision: state.current_revision + 1,
    content: after,
    keepEvidence: input.keep_evidence,
    previous: { content: before, hasOutcomes: state.outcome_count > 0 },
  };
}

async function plansOf(
  db: Db,
  { action, target, input }: Submission,
  author: Author,
): Promise<[Unscanned, ...Unscanned[]]> {
  if (action === "problem") return newProblem(input, author);
  if (action === "revision") {
    const revised = await newRevision(db, target, input, author);
    return [revised, ...(await followingSolutions(db, revised))];
  }
  const problem = await requireLiveRecord(db, target, "problem");
  assertRoomForSolutions(problem, 1);
  return [newSolution(input, target, await currentContent(db, problem), author)];
}

async function assertIdsFree(db: Db, ids: string[]): Promise<void> {
  const [taken] = await existingIds(db, ids);
  if (taken) throw new Refusal("id_in_use", `The id ${taken} is in use.`);
  if (new Set(ids).size < ids.length) throw new Refusal("duplicate_id", "Two of the records have the same id.");
}

/** What a submission would publish now, the record that it is about first. Refuses what could not be published. */
export async function planSubmission(db: Db, submission: Submission, author: Author): Promise<[Planned, ...Planned[]]> {
  const [main, ...children] = await plansOf(db, submission, author);
  const finish = async (plan: Unscanned): Promise<Planned> => {
    assertWithinLimit(plan.content);
    assertNoSelfRelation(plan.id, plan.relations);
    return { ...plan, publicSafe: (await scanValue(plan.content)).length === 0 };
  };
  const planned: [Planned, ...Planned[]] = [await finish(main), ...(await Promise.all(children.map(finish)))];
  if (!main.previous)
    await assertIdsFree(
      db,
      planned.map(({ id }) => id),
    );
  await assertNeverSuppressed(db, revisionFingerprints(planned));
  return planned;
}

/** The warnings on a submission's record and on the solutions that come with it. */
export function plannedWarnings(planned: RevisionPlan[]): FieldError[] {
  return planned.flatMap(({ kind, content, previous }, index) =>
    contentWarnings(kind, content, previous?.content).map(({ pointer, detail }) => ({
      pointer: index === 0 ? pointer : `/children/${index - 1}${pointer}`,
      detail,
    })),
  );
}

export async function duplicatesOf(
  db: Db,
  origin: string,
  { previous, problemId, content }: RevisionPlan,
): Promise<Duplicate[]> {
  if (previous) return [];
  if (problemId) return duplicateSolutions(db, origin, problemId, content.title);
  return duplicateProblems(db, origin, { title: content.title, signatures: signaturesOf(content.data) });
}
