import { CsvError, parse } from "csv-parse/sync";
import { Refusal } from "../../model/errors.ts";
import { describeBytes, LIMITS } from "../../model/limits.ts";
import { fenced } from "../../model/pack/blocks.ts";
import type { BugReport, Post } from "../bug-report/report.ts";
import { isBot } from "./github-issues.ts";
import { markdownOfHtml } from "./html.ts";
import { MOST_ITEMS, type Notes, tooManyItems } from "./notes.ts";

/** The usual names of each column in Jira, ServiceNow, Zendesk, Azure Boards, GitLab, Redmine and hand-made sheets, best first. */
const COLUMNS = {
  id: "issue key|key|number|ticket id|ticket number|ticket no|ticket|incident|case number|reference|ref|id|issue id|no|#",
  title: "title|summary|short description|subject|problem|issue|question|name|titel|betreff|titre|título",
  description:
    "description|details|body|symptom|symptoms|problem description|issue description|repro steps|problem|issue|beschreibung|descripción",
  error: "error|error message|error text|message|signature|error code|log|output|fehler|fehlermeldung",
  cause: "root cause|cause|possible cause|likely cause|reason|why|ursache",
  fix: "resolution notes|close notes|solution|fix|how to fix|quick fix|workaround|answer|remedy|resolution|resolution details|action|what to do|lösung|solución",
  comments: "comment|comments|work notes|additional comments|comments and work notes|notes",
  product: "product|application|service|component|components|component/s|tool|system",
  version: "version|affects version/s|affects versions|affected version|found in",
  fixed_in: "fix version/s|fix versions|fix version|fixed in",
  status: "status|state",
  date: "created|created at|created date|opened|opened at|date",
  url: "url|link|web url",
};
export type ColumnRole = keyof typeof COLUMNS;
export type ColumnNames = Partial<Record<ColumnRole, string>>;
export const COLUMN_ROLES = Object.keys(COLUMNS) as ColumnRole[];

export type Columns = Record<ColumnRole, number[]>;

const SEPARATORS = [",", ";", "\t", "|"];
const ROWS_ABOVE_HEADER = 30;
const MOST_COLUMNS = 1000;
const USUAL_NAMES = new Set(Object.values(COLUMNS).flatMap((names) => names.split("|")));
const PEOPLE = /assign|reporter|creator|author|requester|caller|watcher|owner|e-?mail|\bby$|customer|contact/;
/** Jira's "Resolution" is a state, and not a fix. */
const ONLY_A_STATE =
  /^(?:done|fixed|resolved|unresolved|closed|open|completed?|solved.{0,25}|won['’]t (?:do|fix)|duplicate|cannot reproduce|declined|incomplete|invalid|not a bug|works as designed)\.?$/i;

const normal = (name: string): string =>
  name
    .toLowerCase()
    .replace(/^custom field \((.*)\)$/, "$1")
    .replace(/[\s_*`.:-]+/g, " ")
    .trim();

/** Where each role is in a header, if it is one: it needs a title, an error or a description, and one role more. */
export function columnsOf(header: string[], named: ColumnNames = {}): Columns | undefined {
  const names = header.map(normal);
  if (names.length > MOST_COLUMNS || !(Object.keys(named).length > 0 || names.some((name) => USUAL_NAMES.has(name))))
    return undefined;
  const indexesOf = (name: string): number[] => names.flatMap((one, at) => (one === normal(name) ? at : []));
  if (Object.values(named).some((name) => indexesOf(name).length === 0)) return undefined;
  const taken = new Set(Object.values(named).flatMap(indexesOf));
  const entries = COLUMN_ROLES.map((role) => {
    const usual = COLUMNS[role]
      .split("|")
      .flatMap(indexesOf)
      .filter((at) => !taken.has(at));
    const found = named[role]
      ? indexesOf(named[role])
      : ["fix", "comments", "error", "description"].includes(role)
        ? usual
        : usual.slice(0, 1);
    for (const at of found) taken.add(at);
    return [role, found];
  });
  const columns = Object.fromEntries(entries) as Columns;
  const tellsProblem = [...columns.title, ...columns.error, ...columns.description].length > 0;
  return tellsProblem && (taken.size > 1 || Object.keys(named).length > 0) ? columns : undefined;
}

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
  const people = others.filter(({ name }) => PEOPLE.test(normal(name)));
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

function rowsOf(text: string, delimiter: string, to: number): { row: string[]; line: number }[] {
  const rows: { row: string[]; line: number }[] = [];
  let line = 1;
  const collect = (row: string[], { lines }: { lines: number }): string[] => {
    rows.push({ row, line });
    line = lines + 1;
    return [];
  };
  try {
    parse(text, {
      delimiter,
      record_delimiter: "\n",
      relax_column_count: true,
      relax_quotes: true,
      ltrim: delimiter !== "\t",
      ignore_last_delimiters: MOST_COLUMNS + 1,
      max_record_size: LIMITS.recordBytes,
      to,
      on_record: collect,
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause =
      error.code === "CSV_MAX_RECORD_SIZE"
        ? `is past the limit of ${describeBytes(LIMITS.recordBytes)}`
        : "has a quote that is never closed";
    // The search for the header sees only the start of the file, with any separator.
    if (to > ROWS_ABOVE_HEADER) throw new Refusal("invalid_input", `The row at line ${line} ${cause}.`);
  }
  return rows;
}

/** The separator and the row that give the most known columns. */
function findHeader(text: string, named: ColumnNames): { delimiter: string; at: number; columns: Columns } | undefined {
  const candidates = SEPARATORS.flatMap((delimiter) =>
    rowsOf(text.slice(0, 100_000), delimiter, ROWS_ABOVE_HEADER).flatMap(({ row }, at) => {
      const columns = columnsOf(row, named);
      return columns ? { delimiter, at, columns } : [];
    }),
  );
  const size = ({ columns }: { columns: Columns }): number => Object.values(columns).flat().length;
  return candidates.sort((a, b) => size(b) - size(a) || a.at - b.at)[0];
}

/** Whether text with no file name starts as a table of tickets. A Markdown table is a page's. */
export function startsAsTickets(text: string): boolean {
  const header = findHeader(text.split("\n", 5).join("\n"), {});
  return header !== undefined && header.delimiter !== "|" && !/^#/.test(text);
}

export function notesOfTickets(text: string, named: ColumnNames = {}): Notes {
  const found = findHeader(text, named);
  if (!found) {
    const wanted = Object.values(named)
      .map((name) => `"${name}"`)
      .join(", ");
    const cause = wanted
      ? `No row has all of the columns ${wanted}.`
      : "No row names the columns, such as Summary, Description and Resolution.";
    throw new Refusal("invalid_input", `${cause} Name them as in --column title=Headline --column fix=Outcome.`);
  }
  const [header, ...rest] = rowsOf(text, found.delimiter, 5 * MOST_ITEMS).slice(found.at);
  const names = header?.row.map((name) => name.trim()) ?? [];
  const rows = rest.filter(({ row }) => row.some((cell) => cell.trim()) && row.join() !== header?.row.join());
  if (rows.length > MOST_ITEMS || rest.length >= 5 * MOST_ITEMS - ROWS_ABOVE_HEADER) throw tooManyItems();
  if (rows.length === 0) throw new Refusal("invalid_input", "It has a header, and no rows under it.");
  const isTicket = ({ row }: { row: string[] }): boolean =>
    row.filter((cell) => cell.trim()).length > 1 ||
    names.length === 1 ||
    found.columns.title.some((at) => at > 0 && row[at]?.trim());
  return {
    reports: rows.filter(isTicket).map(({ row, line }) => reportOfRow(names, found.columns, row, line)),
    passedOver: rows
      .filter((row) => !isTicket(row))
      .map(({ line }) => ({ line, detail: "This row has only one cell." })),
  };
}
