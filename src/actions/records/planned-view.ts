import { claimsExecution, stepsHash } from "../../model/evidence/support.ts";
import { digest } from "../../model/json.ts";
import { FIRST_PAGES } from "../../model/pagination.ts";
import { signaturesOf } from "../../model/records/content.ts";
import type { Submitter } from "../../model/records/document.ts";
import type { EvidenceForecast } from "../../model/records/preview.ts";
import type { RecordState, StoredRecord } from "../../model/records/stored.ts";
import { INITIAL_STATUS } from "../../model/records/stored.ts";
import type { RecordView } from "../../model/records/view.ts";
import { childOf, recordDocument } from "../../render/records/document.ts";
import type { Db } from "../../store/engine/sql.ts";
import { revisionWithSteps } from "../../store/evidence/steps.ts";
import { supportFrom } from "../../store/evidence/tallies.ts";
import { loadRecords, loadRevision } from "../../store/records/load.ts";
import type { Services } from "../services.ts";
import { loadAdditions } from "./additions.ts";
import { carriedEvidence, type RevisionPlan } from "./publish.ts";
import { currentView } from "./read.ts";

const NO_ADDITIONS = { wordings: [], mergedDeadEnds: [], relations: { total: 0, items: [] } };

/** For the revision of a solution, and otherwise undefined. */
export async function forecastEvidence(db: Db, plan: RevisionPlan): Promise<EvidenceForecast | undefined> {
  const { id, kind, revision, content, previous } = plan;
  const current = kind === "solution" && previous && (await loadRevision(db, id, revision - 1));
  if (!current) return undefined;
  const before = current.revision.support;
  const carried = carriedEvidence(plan);
  if (carried) return { fate: carried, before, after: before };
  const same = await revisionWithSteps(db, id, stepsHash(content));
  const earlier = same && (await loadRevision(db, id, same));
  if (earlier) return { fate: "earlier_steps", before, after: earlier.revision.support };
  return { fate: "new_steps", before, after: supportFrom(null, claimsExecution(content, previous.content)) };
}

function newState({ id, kind, problemId, revision, content }: RevisionPlan, now: string): RecordState {
  return {
    id,
    kind,
    problem_id: problemId,
    current_revision: revision,
    title: content.title,
    ...INITIAL_STATUS,
    created_at: now,
    updated_at: now,
    generation: 0,
    reviewed_at: null,
    solution_count: 0,
    outcome_count: 0,
    group_count: 0,
    feedback_count: 0,
    answer_count: 0,
    has_relations: false,
    reported_outdated: false,
    reported_incorrect: false,
    unreviewed: false,
    has_wordings: false,
    reproduced_at: null,
  };
}

function asStored(plan: RevisionPlan, by: Submitter, now: string): StoredRecord {
  const { revision: number, content, publicSafe } = plan;
  const support = supportFrom(null, claimsExecution(content, undefined));
  const stamps = { hash: digest(content), created_at: now, submitted_by: by, reproduced_at: null };
  return {
    state: newState(plan, now),
    revision: { number, content, support, public_safe: publicSafe, suppressed: false, ...stamps },
  };
}

/** The page that a record would have once `main` is published with `others`. It is put together in memory. */
export async function plannedView(
  services: Services,
  [main, ...others]: [RevisionPlan, ...RevisionPlan[]],
  by: Submitter,
): Promise<RecordView> {
  const { store, origin, clock } = services;
  const now = clock().toISOString();
  const stored = await loadRecords(store.db, [main.id, main.problemId ?? main.id]);
  const [before, problem] = [stored.get(main.id), stored.get(main.problemId ?? "")];
  const current = before && (await currentView(services, main.id));
  const children = others.filter(({ previous }) => !previous).map((plan) => asStored(plan, by, now));

  const { state: fresh, revision } = asStored(main, by, now);
  const evidence = await forecastEvidence(store.db, main);
  const state = before
    ? { ...before.state, current_revision: main.revision, updated_at: now, unreviewed: false }
    : { ...fresh, solution_count: children.length };
  if (evidence?.fate === "new_steps") state.reproduced_at = null;
  const { history = [], outcomes = [], groups = [], feedback = [] } = current?.document ?? {};
  const parts = {
    ...(before ? await loadAdditions(store.db, state, { page: 1, limit: FIRST_PAGES.limit }) : NO_ADDITIONS),
    record: { state, revision: { ...revision, support: evidence?.after ?? revision.support } },
    history: [...history, { revision: main.revision, created_at: now }],
    problemWithdrawn: false,
    children,
    outcomes,
    // A group goes by the latest revision that it counts for.
    groups: groups.map((group) =>
      carriedEvidence(main) && group.revision === main.revision - 1 ? { ...group, revision: main.revision } : group,
    ),
    feedback,
  };
  const document = recordDocument(parts, {
    origin,
    now: clock(),
    revision: undefined,
    paging: FIRST_PAGES,
    suffix: "",
  });
  if (current) return { ...current, document: { ...document, children: current.document.children } };

  const lead = children.find((child) => child.revision.support.status === "same_operator") ?? children[0];
  return {
    document,
    paging: FIRST_PAGES,
    lead: lead ? childOf(lead, main.content, origin) : null,
    refuted: [],
    reported: {},
    problem: problem
      ? { id: problem.state.id, title: problem.state.title, signatures: signaturesOf(problem.revision.content.data) }
      : null,
  };
}
