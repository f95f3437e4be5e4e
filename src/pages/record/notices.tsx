import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import type { Support } from "../../model/evidence/evidence.ts";
import { recordPath } from "../../model/records/addresses.ts";
import type { Notice, RecordDocument } from "../../model/records/document.ts";
import { NoticeBox, type Tone } from "../parts/notice.tsx";

/** Null for those that qualify the evidence, and so stand beside it and not at the top. */
const TONES: Record<Notice["code"], Tone | null> = {
  withdrawn: "bad",
  problem_withdrawn: "bad",
  refuted: "bad",
  superseded: "warn",
  old_revision: "warn",
  reported_incorrect: "bad",
  unreviewed: "warn",
  reported_outdated: "warn",
  stale_review: "warn",
  aging_review: "info",
  no_independent_reproduction: null,
  claimed_reproduction: null,
};

function sequel(code: Notice["code"], document: RecordDocument): Child {
  const { kind, revision, current_revision, superseded_by } = document;
  const path = recordPath(document);
  if (code === "reported_outdated" || code === "reported_incorrect")
    return <a href={`${path}#discussion`}>Read the reports</a>;
  if (code === "superseded" && superseded_by) {
    return <a href={recordPath({ kind, id: superseded_by })}>Go to its successor</a>;
  }
  if (code !== "old_revision") return null;
  return (
    <>
      <a href={path}>Read the current revision</a> or{" "}
      <a href={`${path}/diff?from=${revision}&to=${current_revision}`}>see what changed</a>.
    </>
  );
}

export function TopNotices({ document }: { document: RecordDocument }): JSX.Element {
  const { notices, status, status_reason } = document;
  const reason = status_reason && <p class="typed">Reason: {status_reason}</p>;
  return (
    <>
      {notices.map(({ code, text }) => {
        const tone = TONES[code];
        return (
          tone && (
            <NoticeBox tone={tone}>
              <strong lang="en">{text}</strong> {sequel(code, document)}
              {code === status && reason}
            </NoticeBox>
          )
        );
      })}
      {reason && !notices.some(({ code }) => code === status) && (
        <NoticeBox tone="info" title={`This ${document.kind} is ${status}.`}>
          {reason}
        </NoticeBox>
      )}
    </>
  );
}

export function evidenceNotices({ notices }: RecordDocument, support: Support | undefined): string {
  // With no report to count, the evidence's own words already say that nobody has reproduced it.
  const told = support && support.worked + support.partly_worked + support.did_not_work === 0;
  const shown = notices.filter(({ code }) => !TONES[code] && !(told && code === "no_independent_reproduction"));
  return shown.map(({ text }) => text).join(" ");
}
