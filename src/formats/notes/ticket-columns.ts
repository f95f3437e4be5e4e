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

export const MOST_COLUMNS = 1000;
const USUAL_NAMES = new Set(Object.values(COLUMNS).flatMap((names) => names.split("|")));

export const plainName = (name: string): string =>
  name
    .toLowerCase()
    .replace(/^custom field \((.*)\)$/, "$1")
    .replace(/[\s_*`.:-]+/g, " ")
    .trim();

/** Where each role is in a header, if it is one: it needs a title, an error or a description, and one role more. */
export function recogniseColumns(header: string[], named: ColumnNames = {}): Columns | undefined {
  const names = header.map(plainName);
  if (names.length > MOST_COLUMNS || !(Object.keys(named).length > 0 || names.some((name) => USUAL_NAMES.has(name))))
    return undefined;
  const indexesOf = (name: string): number[] => names.flatMap((one, at) => (one === plainName(name) ? at : []));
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
