import { isObject, type JsonObject } from "../json.ts";

const MONTHS = "january february march april may june july august september october november december".split(" ");

const DAY_FORMS = [
  /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)/,
  /^(?<day>\d\d?)(?:st|nd|rd|th)?[ -](?<month>[a-z]{3,9})\.?,?[ -](?<year>\d{4})/i,
  /^(?<month>[a-z]{3,9})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})/i,
];
const TIME = /^(?:T|,? )(\d\d:\d\d)(:\d\d(?:\.\d+)?)? ?(?:Z|UTC|([+-]\d\d):?(\d\d)?)?$/i;

/** A date in any spelling that has only one reading, as ISO 8601. A time without a zone is UTC. Other text is kept. */
function isoDate(text: string): string {
  const found = DAY_FORMS.map((form) => form.exec(text.trim())).find(Boolean);
  if (!found?.groups) return text;
  const { year, month = "", day = "" } = found.groups;
  const number = Number(month) || MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())) + 1;
  const date = `${year}-${String(number).padStart(2, "0")}-${day.padStart(2, "0")}`;
  const rest = found.input.slice(found[0].length);
  const [, clock, seconds = ":00", hours, minutes = "00"] = TIME.exec(rest) ?? [];
  if (!clock) return rest ? text : date;
  return `${date}T${clock}${seconds}${hours ? `${hours}:${minutes}` : "Z"}`;
}

function normaliseKeys(holder: unknown, ...keys: string[]): void {
  if (!isObject(holder)) return;
  for (const key of keys) if (typeof holder[key] === "string") holder[key] = isoDate(holder[key]);
}

const arrayOrEmpty = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Rewrites in place the dates that Casebook reads, in a record that is not validated yet and in its children. */
export function normaliseDates(record: JsonObject): void {
  for (const one of [record, ...arrayOrEmpty(record.children)].filter(isObject)) {
    normaliseKeys(one, "created_at", "revised_at", "updated_at");
    normaliseKeys(one.data, "editorial_review_date");
    for (const source of arrayOrEmpty(one.sources)) normaliseKeys(source, "source_date", "reviewed_at");
  }
}
