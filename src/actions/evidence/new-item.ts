import { authorOf } from "../../model/access/access.ts";
import type { RecordState } from "../../model/records/stored.ts";
import type { FeedbackRow } from "../../store/evidence/items.ts";

import type { Write } from "../write/commit-write.ts";
import { requireRevision } from "../write/require-record.ts";

type ItemColumns = Omit<FeedbackRow, "id" | "number" | "kind" | "url" | "reply_to" | "answered">;

/** The columns that an outcome and feedback share. */
export async function newItem(
  write: Write,
  record: RecordState,
  revision: number,
  note?: string,
): Promise<ItemColumns> {
  const { actor, tx } = write;
  if (revision !== record.current_revision) await requireRevision(tx, record, revision);
  return {
    record_id: record.id,
    revision,
    note: note ?? null,
    author: authorOf(actor),
    operator_id: actor.operator_id,
    token_id: actor.token_id,
    created_at: write.now,
    review: actor.verified ? "approved" : "pending",
    discounted: write.discounted,
    suppressed_at: null,
  };
}
