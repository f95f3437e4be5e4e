import type { ChangeEvent } from "../../model/records/history.ts";
import type { RecordState } from "../../model/records/stored.ts";
import type { Write } from "./commit-write.ts";

export type RecordRef = Pick<RecordState, "id" | "kind" | "current_revision">;

interface Detail {
  revision?: number;
  summary?: string | null;
  other?: string | null;
  /** Whose change it is, where that is not the one who writes it: the author of an approved proposal. */
  operatorId?: string;
  accepted?: string[];
  /** Leaves the record's `updated_at` alone, for a writer whose reports are not counted. */
  quiet?: boolean;
}

/** Enters a change in the feed and the record's history, and returns its number. */
export function logChange(write: Write, record: RecordRef, event: ChangeEvent, detail: Detail = {}): number {
  const accepted = detail.accepted ?? write.accepted;
  return write.journal.log(
    {
      record_id: record.id,
      kind: record.kind,
      revision: detail.revision ?? record.current_revision,
      event,
      operator_id: detail.operatorId ?? write.actor.operator_id,
      summary: detail.summary ?? null,
      other: detail.other ?? null,
      accepted_findings: accepted.length > 0 ? accepted : null,
    },
    !detail.quiet,
  );
}
