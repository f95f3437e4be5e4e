import { oneLine, shorten } from "../text.ts";
import { DAY_MS } from "../times.ts";
import type { WebhookEventType } from "./events.ts";
import type { WebhookFormat } from "./formats.ts";

export const KEPT_DAYS = 7;
/** A delivery keeps failing once it has failed so often. */
export const FAILING_ATTEMPTS = 3;

/** A receiver's wish to get no events for now. After 410 Gone it has no end. */
export interface Pause {
  until: string | null;
}

/** What came of one attempt. */
export interface Answer {
  taken: boolean;
  /** Such as "status 400". It quotes nothing of the address or the event. */
  summary: string;
  /** The start of the reply, where it was asked for. */
  text?: string;
  pause?: Pause;
}

export interface FailingDelivery {
  type: WebhookEventType;
  url: string;
  created_at: string;
  attempts: number;
  failure: string | null;
}

export interface WebhookStatus {
  host: string;
  format: WebhookFormat;
  pause: Pause | undefined;
  failing: { total: number; oldest: FailingDelivery[] };
}

/** Retry-After is seconds or a date. A day is the most, so that one wrong header cannot cost a week's events. */
export function pauseAskedBy(status: number, retryAfter: string | null, now: Date): Pause | undefined {
  if (status === 410) return { until: null };
  if (!retryAfter) return undefined;
  const wait = Number.isNaN(Number(retryAfter)) ? Date.parse(retryAfter) - now.getTime() : Number(retryAfter) * 1000;
  return wait > 0 ? { until: new Date(now.getTime() + Math.min(wait, DAY_MS)).toISOString() } : undefined;
}

const SHORTEST_KEY = 8;
const LONGEST_ANSWER = 600;

/** An error page may repeat the address, whose key editors are not to learn. */
export function shownAnswer(text: string, url: string): string {
  const { pathname, search, searchParams } = new URL(url);
  const keys = [...(pathname + search).split(/[/?&=]/), ...searchParams.values()];
  const masked = keys
    .filter((key) => key.length >= SHORTEST_KEY)
    .reduce((shown, key) => shown.replaceAll(key, "…"), text);
  return shorten(oneLine(masked), LONGEST_ANSWER);
}
