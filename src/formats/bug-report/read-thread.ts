import { Refusal } from "../../model/errors.ts";
import { describeBytes, LIMITS } from "../../model/limits.ts";
import { isHtmlPage, threadFromHtml } from "./from-html.ts";
import { issueJsonIn, threadFromJson } from "./from-json.ts";
import { threadFromText } from "./from-text.ts";
import { plain } from "./plain.ts";
import type { Thread } from "./thread.ts";

const MOST_POSTS = 300;

function parse(text: string): Thread {
  const json = issueJsonIn(text);
  if (json) return threadFromJson(json);
  return isHtmlPage(text) ? threadFromHtml(text) : threadFromText(text);
}

export function readThread(text: string): Thread {
  if (Buffer.byteLength(text) > LIMITS.recordBytes) {
    const limit = describeBytes(LIMITS.recordBytes);
    throw new Refusal("too_large", `The report is past the limit of ${limit}. Cut its logs, or copy the page as text.`);
  }
  if (/\0.\0/s.test(text)) throw new Refusal("invalid_encoding", "The report is binary or UTF-16, not UTF-8 text.");
  const thread = parse(text.replace(/^\ufeff/, ""));
  return {
    ...thread,
    title: plain(thread.title ?? "").trim() || undefined,
    posts: thread.posts.slice(0, MOST_POSTS).map(plain),
  };
}
