import { Refusal } from "../../model/errors.ts";
import { WebUrl } from "../../model/fields.ts";
import { checkRecord, type RecordInput } from "../../model/records/input.ts";
import { oneLine, shortened } from "../pack-text.ts";
import { type Facts, factsOf } from "./facts.ts";
import { KNOWN_PRODUCTS } from "./known-products.ts";
import { sentencesOf } from "./markup.ts";
import { missingFrom } from "./missing.ts";
import { repositoryOf } from "./product.ts";
import { readThread } from "./read-thread.ts";
import { recordOf } from "./record.ts";
import { redactFindings, redactorFor } from "./redact.ts";
import type { Thread } from "./thread.ts";

export interface Draft {
  record: RecordInput;
  /** What could not be told, as sentences for the editor. */
  missing: string[];
}

const LONGEST_TITLE = 200;

/** The address without what may track or sign in its reader. One on a private host is of no use to others. */
function publicUrl(url: string | undefined): string | undefined {
  const bare = url?.replace(/#.*|\?(?!id=\d+$).*/s, "");
  return bare && WebUrl.safeParse(bare).success && redactFindings(bare) === bare ? bare : undefined;
}

function redacted(thread: Thread): Thread {
  const url = publicUrl(thread.url);
  const whole = [thread.title, ...thread.posts].join("\n");
  const publicNames = [
    ...(repositoryOf(url)?.split("/") ?? []),
    ...KNOWN_PRODUCTS.flatMap(({ name }) => name.split(" ")),
  ];
  const redact = redactorFor(whole, thread.people, publicNames);
  const title = oneLine(redact(thread.title ?? "")).replace(
    /^(?:\[(?:bug|bug report|issue|regression|crash)\]:? ?|bug(?: report)?: |\p{Extended_Pictographic} ?)+/iu,
    "",
  );
  return { ...thread, url, title: shortened(title, LONGEST_TITLE) || undefined, posts: thread.posts.map(redact) };
}

function titleOf(thread: Thread, facts: Facts): string {
  const standIn = facts.signatures[0] ?? sentencesOf(facts.symptom[0] ?? "")[0] ?? "";
  const title = thread.title ?? shortened(oneLine(standIn), LONGEST_TITLE);
  if (!title) throw new Refusal("invalid_input", "The report is empty: it has no title, error or description.");
  return title;
}

/** Dropping marks and joining lines can bring together what the guard did not see apart. */
function guarded(record: RecordInput): unknown {
  return JSON.parse(JSON.stringify(record), (_key, value: unknown) =>
    typeof value === "string" ? redactFindings(value.toWellFormed()) : value,
  );
}

/** A draft record from a bug report, in the report's own words. It uses no model, no network and no clock. */
export function draftFromReport(text: string): Draft {
  const original = readThread(text);
  const thread = redacted(original);
  const facts = factsOf(thread);
  const record = checkRecord(guarded(recordOf(titleOf(thread, facts), thread, facts)));
  const wasRedacted = thread.posts.some((post, index) => post !== original.posts[index]);
  return { record, missing: missingFrom(thread, facts, wasRedacted) };
}
