import type { Freshness, Notice } from "../records/document.ts";
import type { StoredRecord } from "../records/stored.ts";
import { datesOf, freshnessOf } from "./freshness.ts";
import { noticesOf, withUnreviewed } from "./notices.ts";

/** What the server makes of a record today. */
export function assess(
  { state, revision }: StoredRecord,
  problemWithdrawn: boolean,
  now: Date,
): { freshness: Freshness; notices: Notice[] } {
  const isCurrent = revision.number === state.current_revision;
  const { provenance, data } = revision.content;
  const events = {
    reviewedAt: isCurrent ? state.reviewed_at : null,
    reproducedAt: isCurrent ? state.reproduced_at : revision.reproduced_at,
  };
  const freshness = freshnessOf(datesOf(revision.content), events, now);
  const notices = noticesOf({
    freshness,
    kind: state.kind,
    status: state.status,
    problemWithdrawn,
    reportedIncorrect: state.reported_incorrect,
    revision: revision.number,
    currentRevision: state.current_revision,
    reportedOutdated: state.reported_outdated,
    support: state.kind === "solution" ? revision.support.status : "not_applicable",
    reproduced: state.kind === "solution" ? revision.support.independent > 0 : state.reproduced_at !== null,
    claimsReproduction: provenance.independent_reproduction === true || data.independent_reproduction === true,
  });
  return { freshness, notices: state.unreviewed ? withUnreviewed(notices) : notices };
}
