import { fenced } from "../../model/pack/blocks.ts";
import type { BugReport, Post } from "../bug-report/report.ts";
import { isBot } from "./github-issues.ts";
import { markdownOfHtml } from "./html.ts";
import { type ColumnRole, type Columns, plainName } from "./ticket-columns.ts";

const PEOPLE = /assign|reporter|creator|author|requester|caller|watcher|owner|e-?mail|\bby$|customer|contact/;
/** Jira's "Resolution" is a state, and not a fix. */
const ONLY_A_STATE =
  /^(?:done|fixed|resolved|unresolved|closed|open|completed?|solved.{0,25}|won['’]t (?:do|fix)|duplicate|cannot reproduce|declined|incomplete|invalid|not a bug|works as designed)\.?$/i;

/** Trackers export their own markup, or HTML. */
function markdownOfCell(cell: string): string {
  if (/^<(?:div|p|span|ul|ol|pre)[ >]/.test(cell)) return markdownOfHtml(cell);
  return cell
    .replace(/\{(?:code|noformat)(?::[^{}]*)?\}/g, "\n```\n")
    .replace(/\{\{([^{}]+)\}\}/g, "`$1`")
    .replace(/^h([1-6])\. /gm, "### ");
}

/** Jira writes a comment as "date;author;text". */
function postOfComment(cell: string): Post {
  const [, key, author, text = cell] = /^(\d[^;\n]{5,30});([^;\n]{1,80});(.*)$/s.exec(cell) ?? [];
  return { text, author, key };
}

/** One row of tickets, or of a page's table of problems. */
export function reportOfRow(header: string[], columns: Columns, row: string[], line: number): BugReport {
  const cells = (role: ColumnRole): string[] =>
    columns[role].flatMap((at) => markdownOfCell(row[at]?.trim() ?? "") || []);
  const cell = (role: ColumnRole): string | undefined => cells(role)[0];
  const used = new Set(Object.values(columns).flat());
  const others = header.flatMap((name, at) =>
    row[at]?.trim() && !used.has(at) ? { name, value: row[at].trim() } : [],
  );
  const people = others.filter(({ name }) => PEOPLE.test(plainName(name)));
  const fields = [
    ...others.filter((one) => !people.includes(one)).map(({ name, value }) => `${name}: ${value}`),
    ...cells("version").map((version) => `Version: ${version}`),
    ...cells("fixed_in").map((version) => `Fixed in: ${version}`),
    ...cells("fix")
      .filter((text) => ONLY_A_STATE.test(text))
      .map((state) => `Closed as: ${state}`),
    ...row.slice(header.length).filter(Boolean),
  ];
  const parts = {
    Description: cells("description"),
    "Error message": cells("error").map((text) => (/`|^".*"$/.test(text) ? text : fenced(text))),
    Cause: cells("cause"),
    "Other details": fields,
  };
  const text = Object.entries(parts).map(([heading, texts]) => `# ${heading}\n\n${texts.join("\n\n")}`);
  const [id, title, date] = [cell("id"), cell("title"), cell("date")];
  return {
    kind: "ticket",
    line,
    title,
    // Every sheet has a ticket 1, so a bare number needs more to be unique.
    key: id
      ? {
          name: /^#?\d+$/.test(id) ? `ticket ${id}` : id,
          scope: /^#?\d+$/.test(id) ? (cell("url") ?? title ?? "") : "",
        }
      : undefined,
    url: cell("url"),
    opened: date?.slice(0, 10),
    closed: [...cells("status"), ...cells("fix")].some((state) =>
      /^(?:done|fixed|resolved|closed|complete|solved)/i.test(state),
    ),
    product: cell("product"),
    posts: [
      { text: text.join("\n\n"), author: people.find(({ name }) => /reporter|requester|caller/i.test(name))?.value },
      ...cells("fix")
        .filter((fix) => !ONLY_A_STATE.test(fix))
        .map((fix, at) => ({ text: fix, isAnswer: true, key: `fix ${at}` })),
      ...cells("comments")
        .map(postOfComment)
        .filter((post) => !isBot(post.author, post.text)),
    ],
    people: people.map(({ value }) => value),
    notes:
      people.length > 0
        ? [`Columns that name people were left out: ${[...new Set(people.map(({ name }) => name))].join(", ")}.`]
        : [],
  };
}
