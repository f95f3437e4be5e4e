import { shorten } from "../text.ts";

const HEADLINES = {
  "proposal.waiting": "A proposal waits for review",
  "share.unreviewed": "A shared fix is live, and no editor has read it",
  "correction.reported": "A record was reported as wrong or outdated",
  "solution.refuted": "A fix is refuted: it failed for nearly all who tried it",
  "question.asked": "A question was asked",
};
export type WebhookEventType = keyof typeof HEADLINES;

export interface WebhookEvent {
  type: WebhookEventType;
  /** Ids, and the page on which an editor acts. It holds no text that a user wrote. */
  data: { url: string } & Record<string, string | boolean | null>;
  /** What users wrote, such as a title, a note and a name. */
  quote: string | null;
}

/** Look-alikes that no chat program reads as the start of a mention, a tag or an entity. */
const HARMLESS: Record<string, string> = { "@": "\uFF20", "<": "\u2039", ">": "\u203A", "&": "\uFF06", "](": "] (" };

/** One line that cannot mention anyone or disguise a link, in Slack, Mattermost, Discord, Teams or Google Chat. */
function asChatText(text: string): string {
  return text
    .replace(/\p{Cf}/gu, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/[@<>]|&(?=#?\w+;)|\]\(/g, (found) => HARMLESS[found] ?? "")
    .trim();
}

export const quoted = (text: string): string => `“${shorten(text, 200)}”`;

/** The body that the receiver gets. */
export function webhookBody({ type, data, quote }: WebhookEvent, timestamp: string): string {
  const text = [`${HEADLINES[type]}.`, quote && asChatText(quote), data.url].filter(Boolean).join("\n");
  return JSON.stringify({ type, timestamp, data, text });
}
