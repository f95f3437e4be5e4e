import { OPERATIONS } from "../../api/operations.ts";
import { CLAIMS } from "../../model/access/access.ts";
import { Refusal } from "../../model/errors.ts";
import { shownFeedback } from "../../model/evidence/items.ts";
import { newId } from "../../model/ids.ts";
import { findItem, insertFeedback, isOutcome } from "../../store/evidence/items.ts";
import type { Write } from "../write/commit-write.ts";
import { defineWrite } from "../write/define-write.ts";
import { logChange } from "../write/log-change.ts";
import { requireLiveRecord } from "../write/require-record.ts";
import { newItem } from "./new-item.ts";

async function assertReplyFits(write: Write, recordId: string, kind: string, replyTo?: string): Promise<void> {
  const refuse = (detail: string): never => {
    throw new Refusal("invalid_input", `/reply_to: ${detail}`, [{ pointer: "/reply_to", detail }]);
  };
  if (kind !== "answer") return replyTo === undefined ? undefined : refuse("only an answer replies to something");
  const item =
    replyTo === undefined ? refuse("an answer needs the id of its question") : await findItem(write.tx, replyTo);
  if (!item || isOutcome(item) || item.kind !== "question" || item.review !== "approved")
    refuse("no public question has this id");
  if (item?.record_id !== recordId) refuse(`that question was asked on ${item?.record_id}`);
}

export const giveFeedback = defineWrite(OPERATIONS.giveFeedback, {
  name: "feedback",
  ignores: CLAIMS,
  async run(write, { revision, kind, note, url, reply_to }, id) {
    const record = await requireLiveRecord(write.tx, id);
    await assertReplyFits(write, id, kind, reply_to);
    const { verified } = write.actor;
    const item = {
      ...(await newItem(write, record, revision, note)),
      id: newId("fb"),
      number: verified ? logChange(write, record, "feedback", { revision }) : write.journal.nextNumber(),
      kind,
      url: url ?? null,
      reply_to: reply_to ?? null,
    };
    await insertFeedback(write.tx, item);
    const state = verified ? ("published" as const) : ("pending" as const);
    const reply = { ...shownFeedback({ ...item, verified, blocked: false }), state };
    return { status: verified ? 201 : 202, reply, effect: [{ event: "item", id: item.id }] };
  },
});
