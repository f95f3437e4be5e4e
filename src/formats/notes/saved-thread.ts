import { roleOfLabel } from "../bug-report/headings.ts";
import type { BugReport, Post } from "../bug-report/report.ts";
import { isBot, issueKey } from "./github-issues.ts";

// An issue or a question that was copied from its page, or printed by `gh issue view`, has only its layout to go by.

const WHEN = String.raw`(?:on )?(?:(?:\d+|an?) \w+ ago|yesterday|last \w+|now|[A-Z][a-z]{2,8} \d{1,2}(?:, \d{4})?|\d{4}-\d\d-\d\d)`;
const BYLINE = new RegExp(
  String.raw`^@?([\w-]{1,39}(?:\[bot\]| bot)?)(?: \(?[A-Za-z]+\)?)?(?: commented| opened(?: this issue)?| ·(?: \w+ ·)?) ${WHEN}(?:$| [·•]| via )|^author:\t(\S+)`,
);
const ANSWERS = /^(?:#+ )?\d+ Answers?(?: \d+)?$/;
const NEXT_ANSWER = /^(?:#+ (?:Accepted )?Answer\b.{0,40}|answered .{3,40})$/i;
const TAB_TITLE = /^(.+) · (?:Issue|Discussion) #(\d+) · ([\w.-]+\/[\w.-]+)(?: · GitHub)?$/;
const ADDRESS = /^(?:(?:source|url|link|issue|from|original):\s+)?<?(https?:\/\/[^\s>]{1,500})>?$/i;

const wholeLineOf = (...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join("|")})$`, "u");

/** The badge or number that stands right under an issue's title. */
const BADGE = wholeLineOf(String.raw`#\d+`, "Open", "Closed(?: as [a-z ]+)?", "Status (?!\\d)[A-Z][\\w /—-]{2,40}");

/** What a site shows around a thread, and nobody wrote. */
const SITE_TEXT = wholeLineOf(
  BADGE.source,
  "Skip to (?:main )?content|Navigation Menu|Toggle navigation|Sign (?:in|up)|New issue|Jump to bottom|Issue body actions",
  "Copy link|Copy|Loading(?:…|\\.{3})?|All reactions|More actions|Edits?|Verified|Sorry, something went wrong\\.|Uh oh!",
  "There was an error while loading.{0,30}|The text was updated successfully, but these errors were encountered:",
  "Author|Contributor|Member|Collaborator|Owner|No one assigned|None yet|No milestone|No labels",
  String.raw`(?:Activity )?\d+ [Cc]omments?(?: · .*)?|\d+ participants?|\d+ tasks?(?: done)?|(?:Last )?edited by .{1,60}`,
  "Maintainer reply .{1,60}|Workaround [✓✗—].{0,60}|Workaround (?:None|Not) [a-z ]{1,30}|View original on .{1,20}|.{1,60} ↗",
  String.raw`(?:React with .{1,30}|[\p{Extended_Pictographic}\ufe0f\d ]{0,30}\p{Extended_Pictographic}[\ufe0f\d ]{0,9})(?:.{1,200} reacted with .*)?`,
  String.raw`(?:@?\S+ ){0,3}(?:added|removed|closed|reopened|mentioned|referenced|self-assigned|assigned|locked|linked|changed) .{1,160} ${WHEN}`,
  "closed this as .{1,30}|mentioned this|added a commit that references this issue",
  String.raw`(?:state|labels|comments|assignees|projects|milestone|number|association|edited|status):(?:\t.*)?|--`,
  String.raw`(?:[Aa]sked|Modified|Viewed|edited) .{0,30}\d.{0,30}|Share|Follow|Improve this \w+|Add a comment|Sorted by:.*`,
);
const END_OF_PAGE = wholeLineOf(
  "Sign up for free\\s*to join this conversation.*|Showing cached comments.*",
  "Footer(?: navigation)?|© \\d{4} GitHub.*|(?:#+ )?Your Answer",
);

const bylineOf = (line: string): string | undefined => BYLINE.exec(line)?.slice(1).find(Boolean);
const isSiteText = (line: string): boolean => line.length < 300 && SITE_TEXT.test(line);

/** Whether the lines are a thread, and so about one problem. */
export const isThread = (lines: string[]): boolean =>
  lines
    .slice(0, 3000)
    .some((line) => line.length < 300 && (BYLINE.test(line) || ANSWERS.test(line) || TAB_TITLE.test(line)));

/** Some mirrors open with the report's first words, run into one line. */
const isPreview = (line: string): boolean =>
  /\S #{2,4} [A-Z]/.test(line) || /^#{2,4} (?:.{150}|.* \[[ x]\] )/i.test(line);

const isNoTitle = (line: string): boolean =>
  /^[-=_*]*$/.test(line) || isSiteText(line) || ADDRESS.test(line) || isPreview(line) || TAB_TITLE.test(line);

/** On a page, the title is the line above the badge. In a plain report it is the first, unless that starts the body. */
function titleLine(head: string[]): number {
  const labelled = head.slice(0, 10).findIndex((line) => /^(?:title|subject):\s+\S/i.test(line));
  if (labelled >= 0) return labelled;
  const above = head.slice(
    0,
    Math.max(
      0,
      head.findIndex((line) => BADGE.test(line)),
    ),
  );
  const isPage = above.length > 0 && head.filter(isSiteText).length > 1;
  if (isPage && !above.some((line) => /^(?:```|#{2,4} )/.test(line) && !isPreview(line)))
    return above.findLastIndex((line) => !isNoTitle(line));
  const first = head.findIndex((line) => !isNoTitle(line));
  const line = head[first] ?? "";
  const startsBody =
    /^(?:```|~~~|<|[-*>] |#{3,} |\*\*[^*]+\*\*:?$|(?:hi|hello|hey)\b.{0,20}$|(?:[\w ]*version|type|os|platform|.*\?): |Traceback|.{250}|.*:$)/i.test(
      line,
    );
  return startsBody || roleOfLabel(line) || bylineOf(line) || /^at /.test(head[first + 1] ?? "") ? -1 : first;
}

function splitPosts(lines: string[]): Post[] {
  const posts: (Omit<Post, "text"> & { lines: string[] })[] = [{ lines: [] }];
  let inFence = false;
  for (const line of lines) {
    const text = line.trim();
    if (/^(?:```|~~~)[^`]*$|^````$/.test(text)) inFence = !inFence;
    const author = bylineOf(text);
    const [first, last] = [posts[0], posts.at(-1)];
    if (inFence) last?.lines.push(line);
    else if (END_OF_PAGE.test(text)) break;
    // Older pages say this in their header, and give the report a byline of its own below.
    else if (author && text.includes(" opened this issue ")) continue;
    else if (author) {
      // Above the report's own byline stand only labels and avatars.
      const opensReport =
        posts.length === 1 &&
        !first?.author &&
        (text.includes(" opened ") || first?.lines.every((one) => one.length <= 30 && !/[.:]|^#/.test(one)));
      posts.splice(opensReport ? 0 : posts.length, 1, { author, lines: [] });
    } else if (ANSWERS.test(text) || (last?.isAnswer && NEXT_ANSWER.test(text)))
      posts.push({ isAnswer: true, lines: [] });
    else if (text === "Activity") posts.push({ lines: [] });
    else if (!isSiteText(text)) last?.lines.push(line);
  }
  const authors = new Set(posts.map(({ author }) => author));
  const isAvatar = (line: string): boolean => authors.has(line.trim().replace(/^@/, ""));
  return posts.map(({ lines, ...post }) => ({ ...post, text: lines.filter((line) => !isAvatar(line)).join("\n") }));
}

/** The title and address that a browser's tab shows for an issue. */
export function issueOfTab(tab: string): { title: string; url: string } | undefined {
  const [, title, number, repository] = TAB_TITLE.exec(tab) ?? [];
  return title ? { title, url: `https://github.com/${repository}/issues/${number}` } : undefined;
}

/** Only a date that can be read one way. */
function openedOn(text: string): string | undefined {
  const date = /\b(?:opened|commented)(?: this issue)?(?: on)? ([A-Z][a-z]{2,8} \d{1,2}, \d{4})/.exec(text)?.[1];
  return date && new Date(`${date} UTC`).toJSON()?.slice(0, 10);
}

/** One report: plain text, the Markdown of an issue form, the text of a saved page, or what `gh issue view` prints. */
export function reportOfText(text: string, known: { title?: string; url?: string }): BugReport {
  const lines = text
    .replace(/^\n+/, "")
    .replace(/^(?=(\w{1,39})\nopened )\1\n/gm, "$1 ")
    .split("\n");
  const head = lines.slice(0, 200).map((line) => line.trim().slice(0, 1000));
  const found = titleLine(head);
  const titleAt = !known.title || head[found]?.startsWith("# ") || head[found] === known.title ? found : -1;
  const tab = head.map(issueOfTab).find(Boolean);
  // Further down, a bare address is something that the report links to.
  const address = head.filter(
    (line, at) => at <= titleAt + 2 || /^(?:source|url|original):\s+\S+\/issues\/\d+$/i.test(line),
  );
  const url = known.url ?? tab?.url ?? address.map((line) => ADDRESS.exec(line)?.[1]).find(Boolean);
  const top = head.slice(titleAt + 1, titleAt + 16);
  const [report = { text: "" }, ...replies] = splitPosts(
    lines
      .slice(titleAt + 1)
      .filter((line, at) => at > 2 || !(isPreview(line) || ADDRESS.test(line) || /^=+$/.test(line))),
  );
  const kept = replies.filter((post) => !isBot(post.author, post.text));
  return {
    kind: replies.some(({ isAnswer }) => isAnswer) ? "question" : "bug_report",
    line: 1,
    title: known.title ?? tab?.title ?? head[titleAt]?.replace(/^(?:#{1,2} |(?:title|subject):\s+)| ?#\d+$/gi, ""),
    url,
    key: issueKey(url),
    opened: openedOn(top.join("\n")),
    closed: top.some((line) => /^(?:Closed\b|Status (?:Fixed|Closed)|state:\tCLOSED)/.test(line)),
    // A mirror that hides names calls the first author "reporter".
    posts: [{ ...report, author: report.author ?? "reporter" }, ...kept],
    notes:
      kept.length < replies.length
        ? [`Left out as written by bots: ${replies.length - kept.length} of the comments.`]
        : [],
  };
}
