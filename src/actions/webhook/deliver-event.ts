import { DAY_MS } from "../../model/times.ts";
import { KEPT_DAYS, type Pause } from "../../model/webhook/delivery.ts";
import type { Receiver } from "../../model/webhook/formats.ts";
import { deleteEvent, type EventRow, postponeEvent } from "../../store/webhook/events.ts";
import { findPause, savePause } from "../../store/webhook/pauses.ts";
import type { Services } from "../services.ts";
import { postEvent } from "./post-event.ts";

/** The first attempt is cut short, so that its retry comes within ten seconds. A slow receiver gets longer after that. */
export const FIRST_TIMEOUT_MS = 5000;
export const TIMEOUT_MS = 15_000;
const RETRY_SECONDS = [1, 5, 15, 60, 300, 900];
const LATER_RETRY_SECONDS = 3600;

export interface Failure {
  event_id: string;
  attempt: number;
  reason: string;
  given_up: boolean;
}

/** Sends an event that this node has claimed, and deletes or postpones it. */
export async function deliverEvent(
  { store: { db }, clock }: Services,
  receiver: Receiver,
  event: EventRow,
  { stop, onFailure }: { stop: AbortSignal; onFailure(failure: Failure): void },
): Promise<void> {
  const { id, attempts, created_at } = event;
  const timeIn = (seconds: number): string => new Date(clock().getTime() + seconds * 1000).toISOString();
  const isOld = created_at < timeIn((-KEPT_DAYS * DAY_MS) / 1000);
  // A paused event is looked at hourly, since the address may be changed meanwhile.
  const inAnHour = timeIn(LATER_RETRY_SECONDS);
  const endOf = ({ until }: Pause): string => (until && until < inAnHour ? until : inAnHour);

  const pause = await findPause(db, receiver.url, timeIn(0));
  if (pause) {
    if (isOld) {
      onFailure({ event_id: id, attempt: attempts - 1, reason: "the receiver asked for a pause", given_up: true });
      return deleteEvent(db, id);
    }
    // The claim was no attempt.
    return postponeEvent(db, id, { due_at: endOf(pause), attempts: attempts - 1 });
  }

  const timeoutMs = attempts === 1 ? FIRST_TIMEOUT_MS : TIMEOUT_MS;
  const answer = await postEvent(receiver, event, { now: clock(), timeoutMs, stop });
  if (answer.taken) return deleteEvent(db, id);
  if (answer.pause) await savePause(db, receiver.url, answer.pause);
  const given_up = attempts > RETRY_SECONDS.length && isOld;
  onFailure({ event_id: id, attempt: attempts, reason: answer.summary, given_up });
  if (given_up) return deleteEvent(db, id);
  const retry = timeIn(RETRY_SECONDS[attempts - 1] ?? LATER_RETRY_SECONDS);
  const due_at = answer.pause && endOf(answer.pause) > retry ? endOf(answer.pause) : retry;
  return postponeEvent(db, id, { due_at, failure: answer.summary });
}
