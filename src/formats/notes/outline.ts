import type { TextBlock } from "../bug-report/blocks.ts";
import { namedFix, namesCollection, roleOfHeading, roleOfLabel, type SectionRole } from "../bug-report/headings.ts";
import { LABEL_LEVEL, LINE_LEVEL, withHeadings } from "../bug-report/sections.ts";

/** A heading that names a subject, with the labelled parts under it, such as "Symptom" and "Fix". */
export interface Topic {
  /** Empty for a problem that only a repeated label starts. */
  title: string;
  level: number;
  /** The index of its heading's line, and of the first line of its text. */
  line: number;
  start: number;
  /** The block that opens it. */
  opener?: TextBlock;
  blocks: TextBlock[];
  labels: { role: SectionRole; level: number }[];
  children: Topic[];
  parent?: Topic;
}

export const hasLabel = ({ labels }: Topic, ...roles: SectionRole[]): boolean =>
  labels.some(({ role }) => roles.includes(role));

/** Without its number, its links, or a word that only says that a problem follows. */
const titleOf = (heading: string): string =>
  heading
    .replace(
      /^(?:(?:problem|issue|symptom|question|q|case) ?#?\d*[:.)] |#?\d{1,3}(?:\.\d+)*[.):] ?|\d+(?:\.\d+)+ )/i,
      "",
    )
    .replace(/\[([^[\]]+)\]\([^()]*\)/g, "$1")
    .replace(/[:.]$/, "");

function labelOf({ type, text }: TextBlock, next: TextBlock | undefined): SectionRole | undefined {
  if (type !== "heading") return undefined;
  if (namedFix(text) || /^step \d/i.test(text)) return "fix";
  // A form asks for "Foo version", and gets a number. A page may have a problem with "Wrong Foo version".
  const isAnswered = next !== undefined && /^(?=.*\d\.\d).{0,100}[^.]$|^_No response_$/.test(next.text);
  return roleOfLabel(text) ?? (isAnswered && roleOfHeading(text) === "environment" ? "environment" : undefined);
}

/** In a list of problems, each item or paragraph may start with its own in bold. */
const startsListedProblem = (block: TextBlock, topic: Topic): boolean =>
  block.type !== "heading" &&
  block.depth === 0 &&
  /\S \S/.test(block.bold ?? "") &&
  !roleOfLabel(block.bold ?? "") &&
  (topic.opener?.type === block.type ||
    (namesCollection(topic.title) && topic.labels.length === 0) ||
    (!!topic.opener?.bold && topic.opener.type !== "heading" && block.type === "bullet"));

/** A heading under "Solution" or "Cause" names one of several, and no new problem. */
function isUnderLabel({ depth }: TextBlock, { labels, level }: Topic): boolean {
  const last = labels.at(-1);
  return (
    last !== undefined && depth > last.level && depth > level && ["fix", "cause", "checks", "steps"].includes(last.role)
  );
}

/** The tree of a page's topics. A label belongs to the topic before it. */
export function outlineOf(blocks: TextBlock[], title: string, start: number): Topic {
  const root: Topic = { title, level: 0, line: Math.max(0, start - 1), start, blocks: [], labels: [], children: [] };
  let topic = root;
  const close = (level: number): void => {
    while (topic.parent && topic.level >= level) topic = topic.parent;
  };
  const open = (opener: TextBlock, title: string, level: number, start: number): void => {
    close(level);
    topic = { title, level, line: opener.line, start, opener, blocks: [], labels: [], children: [], parent: topic };
    topic.parent?.children.push(topic);
  };
  const headed = withHeadings(blocks);
  for (const [at, block] of headed.entries()) {
    const { depth, line, text } = block;
    const role = labelOf(block, headed[at + 1]);
    if (role) {
      close(depth + 0.1);
      // A symptom after a fix starts the next problem, which has no heading of its own.
      const isRepeated =
        hasLabel(topic, "fix") && topic.labels[0]?.role === role && (role === "symptom" || role === "errors");
      if (topic.children.length > 0) open(block, text, depth, line);
      else if (isRepeated) open(block, "", topic.title || !topic.parent ? topic.level + 0.5 : topic.level, line);
      topic.labels.push({ role, level: depth });
    } else if (startsListedProblem(block, topic)) {
      const isAlone = text.length - (block.bold?.length ?? 0) < 2;
      open(block, titleOf(block.bold ?? ""), LINE_LEVEL, isAlone ? line + 1 : line);
      if (isAlone) continue;
    } else if (block.type === "heading" && depth < LABEL_LEVEL && !isUnderLabel(block, topic)) {
      open(block, titleOf(text), depth, line + 1);
      continue;
    }
    topic.blocks.push(block);
  }
  return root;
}
