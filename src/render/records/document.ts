import { assess } from "../../model/assessment/assessment.ts";
import { seoOf } from "../../model/assessment/seo.ts";
import type { Feedback, Group, Outcome } from "../../model/evidence/evidence.ts";
import { negativeResults, withMerged } from "../../model/pack/negative-results.ts";
import {
  HISTORY_PAGE_SIZE,
  type Pagination,
  paginate,
  pagingQuery,
  type RecordList,
  type RecordPaging,
} from "../../model/pagination.ts";
import { recordPath } from "../../model/records/addresses.ts";
import { ownFields } from "../../model/records/apply-changes.ts";
import type { Content } from "../../model/records/content.ts";
import type { Child, NegativeResult, RecordDocument, Relation } from "../../model/records/document.ts";
import type { StoredRecord } from "../../model/records/stored.ts";
import type { Wording } from "../../model/share/share.ts";

const SCHEMA_VERSION = "0.1";

export interface DocumentParts {
  record: StoredRecord;
  problemWithdrawn: boolean;
  history: RecordDocument["history"];
  revisionCount?: number;
  children: StoredRecord[];
  relations: { total: number; items: Omit<Relation, "url">[] };
  wordings: Wording[];
  mergedDeadEnds: NegativeResult[];
  outcomes: Outcome[];
  groups: Group[];
  feedback: Feedback[];
}

export interface DocumentRequest {
  origin: string;
  now: Date;
  /** Set when the address names a revision. */
  revision: number | undefined;
  paging: RecordPaging;
  /** The suffix that `next` links carry, so that paging stays in one format. */
  suffix: "" | ".json" | ".md";
}

export function childOf({ state, revision }: StoredRecord, problem: Content, origin: string): Child {
  const { title, body, author, provenance, data, warnings } = revision.content;
  return {
    id: state.id,
    kind: "solution",
    revision: revision.number,
    author_id: author.id,
    author_name: author.name,
    operator_id: author.operator_id,
    operator_name: author.operator_name,
    provenance,
    title,
    body,
    data,
    created_at: state.created_at,
    status: state.status,
    ...(state.superseded_by && { superseded_by: state.superseded_by }),
    ...(state.unreviewed && { unreviewed: true as const }),
    url: origin + recordPath(state),
    support: revision.support,
    warnings,
    ...ownFields(revision.content, problem),
  };
}

export function recordDocument(parts: DocumentParts, request: DocumentRequest): RecordDocument {
  const { state, revision } = parts.record;
  const { content } = revision;
  const { revisionCount = 0 } = parts;
  const { origin, paging } = request;
  const address = origin + recordPath(state, request.revision);
  const pagination = (list: RecordList | "history", total: number, limit = paging.limit): Pagination =>
    paginate(
      total,
      { page: paging[`${list}_page`], limit },
      (page) => address + request.suffix + pagingQuery({ ...paging, [`${list}_page`]: page }),
    );
  const gate = { kind: state.kind, content, publicSafe: revision.public_safe };
  return {
    schema_version: SCHEMA_VERSION,
    type: state.kind,
    updated_at: state.updated_at,
    representation_links: { html: address, json: `${address}.json`, markdown: `${address}.md` },
    pagination: {
      relations: pagination("relations", parts.relations.total),
      children: pagination("children", state.solution_count),
      groups: pagination("groups", state.group_count),
      outcomes: pagination("outcomes", state.outcome_count),
      feedback: pagination("feedback", state.feedback_count),
      ...(revisionCount > HISTORY_PAGE_SIZE && { history: pagination("history", revisionCount, HISTORY_PAGE_SIZE) }),
    },
    id: state.id,
    kind: state.kind,
    ...(state.problem_id && { problem_id: state.problem_id }),
    revision: revision.number,
    current_revision: state.current_revision,
    title: content.title,
    body: content.body,
    language: content.language,
    product: content.product,
    status: state.status,
    ...(state.status_reason && { status_reason: state.status_reason }),
    ...(state.superseded_by && { superseded_by: state.superseded_by }),
    created_at: state.created_at,
    revised_at: revision.created_at,
    author: content.author,
    submitted_by: revision.submitted_by,
    provenance: content.provenance,
    data: content.data,
    canonical_url: origin + recordPath(state),
    generation: state.generation,
    history: parts.history,
    relations: parts.relations.items.map((relation) => ({ ...relation, url: origin + recordPath(relation) })),
    sources: content.sources,
    discussion_answer_count: state.answer_count,
    children: parts.children.map((child) => childOf(child, content, origin)),
    outcomes: parts.outcomes,
    feedback: parts.feedback,
    groups: parts.groups,
    support: state.kind === "solution" ? revision.support : { status: "not_applicable" },
    seo: seoOf(gate, revision.hash, state.status === "withdrawn" || parts.problemWithdrawn),
    warnings: content.warnings,
    ...(parts.wordings.length > 0 && { wordings: parts.wordings }),
    negative_results: withMerged(negativeResults(state.kind, content.data), parts.mergedDeadEnds),
    ...assess(parts.record, parts.problemWithdrawn, request.now),
  };
}
