import { z } from "zod";
import { Refusal } from "../../model/errors.ts";
import { validate } from "../../model/validate.ts";
import type { Thread } from "./thread.ts";

const Text = z.string().nullish();
const Person = z.object({ login: Text }).nullish();
const Post = z.object({ body: Text, author: Person, user: Person, isMinimized: z.boolean().nullish() });
type Post = z.infer<typeof Post>;

/** What `gh issue view --json` prints. The REST API's names are accepted too; it gives comments as a count. */
const Issue = Post.extend({
  title: Text,
  url: Text,
  html_url: Text,
  state: Text,
  createdAt: Text,
  created_at: Text,
  comments: z.union([z.array(Post), z.number()]).nullish(),
});

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const ISSUE_START =
  /^(?:\[\s*)?\{\s*"(?:assignees|author|body|closed|comments|createdAt|id|labels|number|state|title|url)"/;

/**
 * The JSON in `text`, also when it was copied with a fence or with the command that printed it.
 * A report may open with a pasted JSON error too, so anything but whole, bare JSON needs an issue's keys.
 */
export function issueJsonIn(text: string): string | undefined {
  const whole = text.trim();
  if (/^[[{]/.test(whole)) return parsed(whole) !== undefined || ISSUE_START.test(whole) ? whole : undefined;
  const inner = whole.replace(/^(?:```|\/\/|#|\$ ).*|```$/g, "").trim();
  return ISSUE_START.test(inner) && /"body":/.test(inner) && /[}\]]$/.test(inner) ? inner : undefined;
}

function onlyIssue(text: string): z.infer<typeof Issue> {
  const value = parsed(text);
  if (value === undefined) throw new Refusal("invalid_json", "The report starts as JSON, but is broken or cut short.");
  if (Array.isArray(value) && value.length !== 1) {
    throw new Refusal("invalid_input", `The JSON is a list of ${value.length} items. A draft is made from one issue.`);
  }
  const issue = validate(Issue, Array.isArray(value) ? value[0] : value);
  if (issue.title || issue.body) return issue;
  throw new Refusal(
    "invalid_input",
    "The JSON has no title or body. Use gh issue view --json title,body,url,comments.",
  );
}

function loginOf({ author, user }: Post): string {
  return (author ?? user)?.login ?? "";
}

function isFromPerson(comment: Post): boolean {
  return (
    !comment.isMinimized &&
    !/\[bot\]$|[-_]bot$|^(?:github-actions|stale|gopherbot|rustbot|gabyhelp)$/i.test(loginOf(comment))
  );
}

export function threadFromJson(text: string): Thread {
  const issue = onlyIssue(text);
  const posts = [issue, ...(Array.isArray(issue.comments) ? issue.comments.filter(isFromPerson) : [])];
  return {
    title: issue.title ?? undefined,
    url: issue.html_url ?? issue.url ?? undefined,
    opened: (issue.createdAt ?? issue.created_at)?.slice(0, 10),
    closed: issue.state?.toLowerCase() === "closed",
    posts: posts.map(({ body }) => body ?? ""),
    people: posts.map(loginOf),
  };
}
