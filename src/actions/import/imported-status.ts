import { setStatus } from "../records/set-status.ts";
import type { Write } from "../write/commit-write.ts";
import type { PlannedRecord } from "./plan-entry.ts";

/** Gives a record the status in its file, unless that would undo a withdrawal, a merge or an editor's decision. */
export async function importStatus(write: Write, planned: PlannedRecord): Promise<"same" | "changed" | "kept"> {
  const { input, after: record } = planned;
  const status = input.status ?? record.status;
  const sentOr = <Value>(sent: Value | undefined, stored: Value): Value | null =>
    sent !== undefined ? sent : status === record.status ? stored : null;
  const next = {
    status,
    status_reason: sentOr(input.status_reason, record.status_reason),
    superseded_by: status === "superseded" ? sentOr(input.superseded_by, record.superseded_by) : null,
  };
  if (
    status === record.status &&
    next.status_reason === record.status_reason &&
    next.superseded_by === record.superseded_by
  ) {
    return "same";
  }
  if (record.status === "withdrawn" || record.merged_into || record.status_by_editor || planned.behind) return "kept";
  await setStatus(write, record, { ...next, status_by_editor: false });
  Object.assign(record, next);
  return "changed";
}
