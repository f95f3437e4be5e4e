import type { Freshness, Notice } from "../records/document.ts";
import type { StoredRecord } from "../records/stored.ts";
import { datesOf, freshnessOf, type StatedDates } from "./freshness.ts";
import { type NoticeFacts, noticesOf } from "./notices.ts";

/** All that an assessment rests on, apart from today's date. */
export interface AssessmentInput {
  dates: StatedDates;
  events: { reviewedAt: string | null; reproducedAt: string | null };
  facts: Omit<NoticeFacts, "freshness">;
}

export function assessmentInputOf({ state, revision }: StoredRecord, problemWithdrawn: boolean): AssessmentInput {
  const isCurrent = revision.number === state.current_revision;
  const { provenance, data } = revision.content;
  return {
    dates: datesOf(revision.content),
    events: {
      reviewedAt: isCurrent ? state.reviewed_at : null,
      reproducedAt: isCurrent ? state.reproduced_at : revision.reproduced_at,
    },
    facts: {
      kind: state.kind,
      status: state.status,
      problemWithdrawn,
      revision: revision.number,
      currentRevision: state.current_revision,
      reportedOutdated: state.reported_outdated,
      support: state.kind === "solution" ? revision.support.status : "not_applicable",
      reproduced: state.kind === "solution" ? revision.support.independent > 0 : state.reproduced_at !== null,
      claimsReproduction: provenance.independent_reproduction === true || data.independent_reproduction === true,
    },
  };
}

/** What the server makes of a record today. */
export function assess(
  { dates, events, facts }: AssessmentInput,
  now: Date,
): { freshness: Freshness; notices: Notice[] } {
  const freshness = freshnessOf(dates, events, now);
  return { freshness, notices: noticesOf({ freshness, ...facts }) };
}
