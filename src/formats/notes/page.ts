import { Refusal } from "../../model/errors.ts";
import { sentencesIn, type TextBlock, textBlocks } from "../bug-report/blocks.ts";
import { namesCollection } from "../bug-report/headings.ts";
import { cleanText, plainMarkdown } from "../bug-report/plain-markdown.ts";
import type { BugReport } from "../bug-report/report.ts";
import { shortenAtWord } from "../pack-text.ts";
import { findProblems } from "./find-problems.ts";
import type { Notes } from "./notes.ts";
import { hasLabel, outlineOf, type Topic } from "./outline.ts";
import { type PageHead, productInTitle, splitFrontMatter, titleBlock } from "./page-head.ts";
import { isThread, reportOfText } from "./saved-thread.ts";
import { type Columns, recogniseColumns } from "./ticket-columns.ts";
import { reportOfRow } from "./ticket-row.ts";

/** More lines than this are a log, and so one report. */
const MOST_LINES = 40_000;
const MOST_HEADINGS = 2000;

const cellsOf = (row: string): string[] =>
  row
    .replace(/^\||\|$/g, "")
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim().replaceAll("\\|", "|"));

/** A table with a column of problems and one of fixes holds a problem in each row. Its lines become blank. */
function takeTables(lines: string[], blocks: TextBlock[]): BugReport[] {
  let table: { header: string[]; columns: Columns } | undefined;
  return blocks.flatMap(({ type, text, line }) => {
    const cells = type === "text" ? cellsOf(text) : [];
    const columns = cells.length > 1 ? recogniseColumns(cells) : undefined;
    if (cells.length < 2 || columns) table = columns?.fix.length ? { header: cells, columns } : undefined;
    // A row that links to a section of the page only sums that up.
    if (!table || text.includes("](#")) return [];
    lines[line] = "";
    return columns || /^[-:| ]*$/.test(text)
      ? []
      : { ...reportOfRow(table.header, table.columns, cells, line + 1), key: undefined };
  });
}

const flatten = (topic: Topic): Topic[] => [topic, ...topic.children.flatMap(flatten)];
const headingsAbove = ({ parent }: Topic): string[] =>
  parent ? [...headingsAbove(parent), parent.title].filter(Boolean) : [];

/** A form's own questions say that a text is one report, whatever other headings its author added. */
const isForm = (topics: Topic[], title: string): boolean =>
  topics.some((topic) => hasLabel(topic, "steps", "expected", "form", "wish", "tried", "environment")) &&
  topics.filter((topic) => hasLabel(topic, "fix")).length < 2 &&
  !topics.some((topic) => topic.children.length > 1 && namesCollection(topic.title)) &&
  !namesCollection(title, true);

/** A problem in a run of "Problem" and "Solution" labels is titled by its symptom. */
function titleOfTopic(topic: Topic): string | undefined {
  const isInRun = !topic.title || topic.children[0]?.title === "";
  if (!isInRun) return namesCollection(topic.title, true) ? undefined : topic.title;
  const label = topic.blocks.findIndex(({ type }) => type === "heading");
  return topic.labels[0]?.role === "symptom"
    ? sentencesIn(topic.blocks.slice(label + 1, label + 2))[0]?.replace(/[.:]$/, "")
    : undefined;
}

/** Markdown, MDX or plain text: one report, or a page with a problem under each heading. `saved` is an HTML page's head. */
export function notesOfPage(source: string, saved: PageHead = {}): Notes {
  const { head, body } = splitFrontMatter(cleanText(source));
  const url = head.url ?? saved.url;
  const whole = reportOfText(body, { title: head.title, url });
  const single: BugReport = { ...whole, product: head.product };
  const lines = plainMarkdown(body);
  if (lines.length > MOST_LINES || isThread(lines)) return { reports: [single], passedOver: [] };

  const all = textBlocks(lines);
  const rows = takeTables(lines, all);
  const blocks = all.filter(({ line }) => lines[line] !== "");
  const heading = titleBlock(blocks, head.title);
  const title = head.title ?? heading?.text ?? saved.title ?? "";
  const root = outlineOf(blocks.slice(heading ? 1 : 0), title, heading ? heading.line + 1 : 0);
  const topics = flatten(root);
  if (topics.length + rows.length > MOST_HEADINGS)
    throw new Refusal("too_large", `It is past the limit of ${MOST_HEADINGS} headings. Split the page.`);
  const found = findProblems(root);
  const problems = found.filter(({ as }) => as !== "other text");
  if (rows.length === 0 && isForm(topics, title)) return { reports: [single], passedOver: [] };
  if (rows.length === 0 && problems.every(({ topic }) => topic === root)) {
    const isPage = title !== "" && !sentencesIn(blocks).some((text) => /\b(?:I|[Mm]y)\b/.test(text));
    const named = namesCollection(title, true) ? undefined : title || whole.title;
    const text = lines.slice(root.start).join("\n");
    return {
      reports: [isPage ? { ...single, kind: "page", title: named, posts: [{ text }] } : single],
      passedOver: [],
    };
  }

  const ends = new Map(topics.map((topic, at) => [topic, topics[at + 1]?.line ?? lines.length]));
  const onlyLeadsToTable = (topic: Topic): boolean =>
    topic.labels.length === 0 &&
    topic.blocks.every(({ type }) => type !== "code") &&
    rows.some(({ line }) => line > topic.line && line <= (ends.get(topic) ?? 0));
  const notes: Notes = { reports: rows, passedOver: [] };
  for (const { topic, as } of found) {
    const line = topic.line + 1;
    const text = lines
      .slice(topic.start, ends.get(as === "problem" ? topic : (flatten(topic).at(-1) ?? topic)))
      .join("\n");
    const detail = `No problem was found in the text under "${shortenAtWord(topic.title, 80) || "the top"}".`;
    if (as === "other text" || (topic.children.length === 0 && onlyLeadsToTable(topic)))
      notes.passedOver.push({ line, detail });
    else
      notes.reports.push({
        kind: "page",
        line,
        title: titleOfTopic(topic),
        page: { title, headings: headingsAbove(topic) },
        posts: [{ text }],
      });
  }
  const product = head.product ?? productInTitle(title);
  const reports = notes.reports.map(
    (report): BugReport => ({
      page: { title, headings: [] },
      ...report,
      kind: "page",
      url,
      product: report.product ?? product,
    }),
  );
  return { ...notes, reports: reports.sort((a, b) => a.line - b.line) };
}
