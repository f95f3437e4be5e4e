import { setTimeout as sleep } from "node:timers/promises";
import { Webhook } from "standardwebhooks";
import { DAY_MS } from "../../model/assessment/freshness.ts";
import { webhookBody } from "../../model/webhook/events.ts";
import { claimEvents, deleteEvent, type EventRow, postponeEvent } from "../../store/webhook/events.ts";
import type { Services } from "../services.ts";

const POLL_MS = 1000;
const MOST_IN_FLIGHT = 32;
/** The first attempt is cut short, so that its retry comes within ten seconds. A slow receiver gets longer after that. */
const FIRST_TIMEOUT_MS = 5000;
const TIMEOUT_MS = 15_000;
/** This long after an attempt has run out of time, its node counts as dead, and any other may take the event. */
const GRACE_MS = 3000;
const RETRY_SECONDS = [1, 5, 15, 60, 300, 900];
const LATER_RETRY_SECONDS = 3600;
const GIVE_UP_MS = 7 * DAY_MS;

interface Receiver {
  url: string;
  secret: string;
}

interface Listeners {
  onError(error: unknown): void;
  onFailure(failure: { event_id: string; attempt: number; reason: string; given_up: boolean }): void;
}

/** Why the receiver did not take the event, if it did not. The address may hold a secret, so no reason quotes it. */
async function post({ url, secret }: Receiver, event: EventRow, stop: AbortSignal): Promise<string | undefined> {
  const [body, sentAt] = [webhookBody(event, event.created_at), new Date()];
  const headers = {
    "content-type": "application/json",
    "webhook-id": event.id,
    "webhook-timestamp": String(Math.floor(sentAt.getTime() / 1000)),
    "webhook-signature": new Webhook(secret).sign(event.id, sentAt, body),
  };
  const timeout = AbortSignal.timeout(event.attempts === 1 ? FIRST_TIMEOUT_MS : TIMEOUT_MS);
  const signal = AbortSignal.any([stop, timeout]);
  try {
    const reply = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal });
    await reply.body?.cancel();
    return reply.ok ? undefined : `status ${reply.status}`;
  } catch (error) {
    if (signal.aborted) return timeout.aborted ? "no answer in time" : "this node is stopping";
    return (error as { cause?: { code?: string } }).cause?.code ?? "no connection";
  }
}

/** Sends stored events until the returned function is called. Any number of nodes may run it. */
export function startWebhookSender(
  { store: { db }, clock }: Services,
  receiver: Receiver,
  { onError, onFailure }: Listeners,
): () => Promise<void> {
  const stop = new AbortController();
  const inFlight = new Set<Promise<unknown>>();
  const timeIn = (ms: number): string => new Date(clock().getTime() + ms).toISOString();

  const deliver = async (event: EventRow): Promise<void> => {
    const { id, attempts, created_at } = event;
    const reason = await post(receiver, event, stop.signal);
    if (!reason) return deleteEvent(db, id);
    const given_up = attempts > RETRY_SECONDS.length && created_at < timeIn(-GIVE_UP_MS);
    onFailure({ event_id: id, attempt: attempts, reason, given_up });
    if (given_up) return deleteEvent(db, id);
    return postponeEvent(db, id, timeIn((RETRY_SECONDS[attempts - 1] ?? LATER_RETRY_SECONDS) * 1000));
  };

  const sendDue = async (): Promise<void> => {
    const until = { first: timeIn(FIRST_TIMEOUT_MS + GRACE_MS), later: timeIn(TIMEOUT_MS + GRACE_MS) };
    for (const event of await claimEvents(db, timeIn(0), until, MOST_IN_FLIGHT - inFlight.size)) {
      const sending = deliver(event)
        .catch(onError)
        .finally(() => inFlight.delete(sending));
      inFlight.add(sending);
    }
  };

  const run = async (): Promise<void> => {
    while (!stop.signal.aborted) {
      await sendDue().catch(onError);
      await sleep(POLL_MS, undefined, { signal: stop.signal, ref: false }).catch(() => undefined);
    }
    await Promise.all(inFlight);
  };
  const running = run();
  return () => {
    stop.abort();
    return running;
  };
}
