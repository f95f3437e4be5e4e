import type { Actor } from "../../model/access/access.ts";
import type { FeedbackKind } from "../../model/evidence/evidence.ts";
import { newId } from "../../model/ids.ts";
import type { ChangeEvent } from "../../model/records/history.ts";
import { quoted, type WebhookEvent, type WebhookEventType } from "../../model/webhook/events.ts";
import type { FeedbackRow } from "../../store/evidence/items.ts";
import { insertEvent, takeNewRefutations } from "../../store/webhook/events.ts";
import type { Journal } from "../../store/write/journal.ts";
import type { Services } from "../services.ts";

// An event is stored in the transaction of its write, so there is one exactly when the write was made.

interface WriteInProgress {
  services: Services;
  journal: Journal;
  actor: Actor;
}

const FEEDBACK_EVENTS: Partial<Record<FeedbackKind, WebhookEventType>> = {
  incorrect: "correction.reported",
  outdated: "correction.reported",
  question: "question.asked",
};

const MOVES_EVIDENCE: ChangeEvent[] = ["outcome", "recounted", "revised"];

/** `data.url` is given as a path. */
async function queueEvent({ services, journal: { tx, now } }: WriteInProgress, event: WebhookEvent): Promise<void> {
  if (!services.config.webhook) return;
  const data = { ...event.data, url: services.origin + event.data.url };
  await insertEvent(tx, { ...event, data, id: newId("msg"), created_at: now, due_at: now });
}

const from = ({ operator_name, verified }: Actor): string =>
  `from ${quoted(operator_name)}${verified ? "" : " (unverified)"}`;

export function notifyOfProposal(write: WriteInProgress, id: string, title: string): Promise<void> {
  const data = { proposal_id: id, url: `/desk/proposals/${id}` };
  return queueEvent(write, { type: "proposal.waiting", data, quote: `${quoted(title)}, ${from(write.actor)}` });
}

export function notifyOfShare(
  write: WriteInProgress,
  { isNew, ...problem }: { id: string; title: string; isNew: boolean },
  solutionId: string | null,
): Promise<void> {
  const id = isNew || !solutionId ? problem.id : solutionId;
  const data = { problem_id: problem.id, solution_id: solutionId, url: `/desk/attention?record=${id}` };
  return queueEvent(write, { type: "share.unreviewed", data, quote: `${quoted(problem.title)}, ${from(write.actor)}` });
}

/** A note that waits for review is public nowhere, so its words stay out of the channel too. */
export async function notifyOfFeedback(write: WriteInProgress, item: FeedbackRow, recordTitle: string): Promise<void> {
  const type = FEEDBACK_EVENTS[item.kind];
  if (!type) return;
  const waiting = item.review === "pending";
  const url = waiting ? "/desk" : `/desk/attention?record=${item.record_id}`;
  const data = { record_id: item.record_id, feedback_id: item.id, kind: item.kind, waiting, url };
  const note = waiting || !item.note ? "" : `: ${quoted(item.note)}`;
  await queueEvent(write, { type, data, quote: `On ${quoted(recordTitle)}, ${from(write.actor)}${note}` });
}

/** For the end of any write, since verifying or blocking an operator can refute a solution as an outcome does. */
export async function notifyOfRefutations(write: WriteInProgress): Promise<void> {
  const { logged, tx } = write.journal;
  const moved = logged.filter(({ kind, event }) => kind === "solution" && MOVES_EVIDENCE.includes(event));
  if (moved.length === 0) return;
  const ids = moved.map(({ record_id }) => record_id);
  for (const { id, title, problem_id } of await takeNewRefutations(tx, ids)) {
    const data = { solution_id: id, problem_id, url: `/desk/records/${id}` };
    await queueEvent(write, { type: "solution.refuted", data, quote: quoted(title) });
  }
}
