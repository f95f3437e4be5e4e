import type { StatusColumns } from "../../store/records/status.ts";
import type { PlannedRecord } from "./plan-record.ts";

/** The status that a record's file gives it. It is "kept" where that would undo a withdrawal, a merge or an editor's decision. */
export function importedStatus(planned: PlannedRecord): StatusColumns | "kept" | undefined {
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
    return undefined;
  }
  if (record.status === "withdrawn" || record.merged_into || record.status_by_editor || planned.behind) return "kept";
  return { ...next, status_by_editor: false };
}
