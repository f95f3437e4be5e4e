import { isOutput } from "./error-lines.ts";
import { bylineOf, END_OF_PAGE, isFurniture, openedOn, STATE } from "./furniture.ts";
import { isTemplateHeading } from "./headings.ts";
import { fieldOf } from "./markup.ts";
import { plain } from "./plain.ts";
import type { Thread } from "./thread.ts";

const HEAD_LINES = 200;
const ADDRESS = /^(?:(?:source|url|link|issue|from|original):\s+)?<?(https?:\/\/[^\s>]{1,500})>?$/i;
const TAB_TITLE = /^(.+) · (?:Issue|Discussion) #(\d+) · ([\w.-]+\/[\w.-]+)(?: · GitHub)?$/;

/** Some mirrors open with the report's first words, run into one line. */
function isPreview(line: string): boolean {
  return /\S #{2,4} [A-Z]/.test(line) || (/^#{2,4} /.test(line) && (line.length > 150 || / \[[ x]\] /i.test(line)));
}

function isNoTitle(line: string): boolean {
  return (
    line === "" ||
    /^[-=_*]{3,}$/.test(line) ||
    isFurniture(line) ||
    ADDRESS.test(line) ||
    isPreview(line) ||
    TAB_TITLE.test(line)
  );
}

/** On a page, the title is the line above the state badge. In a plain report it is the first, unless a field is. */
function titleLine(head: string[]): number {
  const labelled = head.slice(0, 10).findIndex((line) => /^(?:title|subject):\s+\S/i.test(line));
  if (labelled >= 0) return labelled;
  const badge = head.findIndex((line) => STATE.test(line));
  const above = head.slice(0, Math.max(0, badge));
  if (badge > 0 && !above.some((line) => /^(?:```|#{2,4} )/.test(line) && !isPreview(line))) {
    const title = above.findLastIndex((line) => !isNoTitle(line));
    if (head.filter(isFurniture).length > 1) return title;
  }
  const first = head.findIndex((line) => !isNoTitle(line));
  const line = head[first] ?? "";
  const isBody =
    /^(?:```|~~~|<|[-*] |#{3,} |\*\*[^*]+\*\*:?$|(?:hi|hello|hey)\b.{0,20}$)/i.test(line) || line.length > 250;
  const isField = /(?:version|^type|^os|platform|\?)$/i.test(fieldOf(line)?.label ?? "");
  return isBody ||
    isField ||
    (isOutput(line) && head[first + 1] && isOutput(head[first + 1] ?? "")) ||
    isTemplateHeading(line) ||
    bylineOf(line)
    ? -1
    : first;
}

/** Whether the first byline is the report's own, so that what stands above it is labels and avatars. */
function opensReport(byline: string, above: string[]): boolean {
  return byline.includes(" opened ") || above.every((line) => line.length <= 30 && !/[.:]|^#/.test(line));
}

function splitPosts(lines: string[]): Pick<Thread, "posts" | "people"> {
  const posts: string[][] = [[]];
  const people = new Set<string>();
  let inFence = false;
  for (const line of lines) {
    const text = line.trim();
    if (/^(?:```|~~~)[^`]*$/.test(text)) inFence = !inFence;
    const byline = bylineOf(text);
    if (inFence) posts.at(-1)?.push(line);
    else if (END_OF_PAGE.test(text)) break;
    // Older pages say this in their header, and give the report a byline of its own below.
    else if (byline && text.includes(" opened this issue ")) continue;
    else if (byline) {
      if (people.size === 0 && opensReport(text, posts.flat())) posts.length = 0;
      people.add(byline);
      posts.push([]);
    } else if (text === "Activity") posts.push([]);
    else if (!isFurniture(text)) posts.at(-1)?.push(line);
  }
  const isAvatar = (line: string): boolean => people.has(line.trim().replace(/^@/, ""));
  return { posts: posts.map((post) => post.filter((line) => !isAvatar(line)).join("\n")), people: [...people] };
}

function addressOf(head: string[], titleAt: number): string | undefined {
  const [, , number, repository] = head.map((line) => TAB_TITLE.exec(line)).find(Boolean) ?? [];
  if (repository) return `https://github.com/${repository}/issues/${number}`;
  // Further down, a bare address is something that the report links to.
  const top = head.filter(
    (line, index) => index <= titleAt + 2 || /^(?:source|url|original):\s+\S+\/issues\/\d+$/i.test(line),
  );
  return top.map((line) => ADDRESS.exec(line)?.[1]).find(Boolean);
}

/** Plain text, the Markdown of an issue form, the text of a saved page, or what `gh issue view` prints. */
export function threadFromText(text: string): Thread {
  const lines = plain(text)
    .replace(/^\n+/, "")
    .replace(/^(?=(\w{1,39})\nopened )\1\n/gm, "$1 ")
    .split("\n");
  const head = lines.slice(0, HEAD_LINES).map((line) => line.trim().slice(0, 1000));
  const titleAt = titleLine(head);
  const url = addressOf(head, titleAt);
  const title = head.map((line) => TAB_TITLE.exec(line)?.[1]).find(Boolean) ?? head[titleAt];
  const body = lines
    .slice(titleAt + 1)
    .filter((line, index) => index > 2 || !isNoTitle(line.trim()) || line === "" || bylineOf(line));
  const top = head.slice(titleAt + 1, titleAt + 16);
  return {
    title: title?.replace(/^(?:#{1,2} |(?:title|subject):\s+)| ?#\d+$/gi, ""),
    url,
    opened: openedOn(top.join("\n")),
    closed: top.some((line) => /^(?:Closed\b|Status (?:Fixed|Closed)|state:\tCLOSED)/.test(line)),
    ...splitPosts(body),
  };
}
