import { LIMITS } from "../limits.ts";
import { section } from "../pack/sections.ts";
import type { Content, Data } from "../records/content.ts";
import type { Boundary, Freshness } from "../records/document.ts";
import { DAY_MS } from "../times.ts";

const CURRENT_DAYS = 180;
export const STALE_DAYS = 365;

/** With all that is joined to it, since `2.9.0.post1` read as `2.9.0` would call a bug fixed too early. A date is none. */
const VERSION = String.raw`v?(?!\d{4}-\d\d)((?:\d:)?\d{1,9}(?:\.\d{1,9}){0,5}(?:u\d{1,4}|(?<=\.\d+)\w{1,12})?(?:[.+~-]\w{1,20}){0,6})(?!\w|[.+~-]\w| v?\d+\.\d)`;
const OBSERVED = new RegExp(
  String.raw`\b(?:observed|seen|reproduced) (?:in|on|with) (?:([^;()]{1,80}?) )??(?:versions? )?${VERSION}(?: ?(?:through|to|and|\.\.|–|- ) ?${VERSION})?`,
  "i",
);
const FIXED = new RegExp(String.raw`(?<!not (?:yet )?)\bfixed in (?:[^;().\d]{1,80} )?${VERSION}`, "i");
const PERIOD = /(\d{4})-(\d\d-\d\d)\.\.(?:(\d{4})-)?(\d\d-\d\d)/;
const REVIEWED = /\b(?:review date|reviewed|rechecked)(?: on)?:? (\d{4}-\d\d-\d\d)/gi;

const boundaryLines = (data: Data): string[] => section(data.pack, "version_freshness_boundary");

function versionsOf(data: Data, product: string | null): Boundary[] {
  if (data.versions?.length) {
    return data.versions.map((range) => ({
      product: range.product ?? product,
      from: range.from ?? null,
      through: range.through ?? null,
      fixed_in: range.fixed_in ?? null,
    }));
  }
  const lines = boundaryLines(data).slice(0, LIMITS.versionRanges);
  const fixedIn = (text: string): string | null => FIXED.exec(text)?.[1] ?? null;
  const observed = lines.flatMap((line) => {
    const [, name, from, through] = OBSERVED.exec(line) ?? [];
    return from ? [{ product: name ?? product, from, through: through ?? from, fixed_in: fixedIn(line) }] : [];
  });
  // A fix on a line of its own can only be tied to a range when there is at most one.
  const fixed = observed.length > 1 ? null : fixedIn(lines.join(";"));
  return fixed ? [{ product, from: null, through: null, ...observed[0], fixed_in: fixed }] : observed;
}

function periodOf(data: Data): [from: string | null, to: string | null] {
  const stated = typeof data.historical_period === "string" ? [data.historical_period] : [];
  const [, year, start, endYear, end] = PERIOD.exec([...boundaryLines(data), ...stated].join(";")) ?? [];
  if (!year || !start || !end) return [null, null];
  return [`${year}-${start}`, `${endYear ?? Number(year) + (end < start ? 1 : 0)}-${end}`];
}

function latestDay(moments: (string | null | undefined)[]): string | null {
  const days = moments.map((moment) => moment?.slice(0, 10) ?? "").filter((day) => !Number.isNaN(Date.parse(day)));
  return days.sort().at(-1) ?? null;
}

/** The day on which the revision says that it was reviewed. Failing that, the day when a source was. */
export function statedReview({ data, sources }: Content): string | null {
  const written = boundaryLines(data).flatMap((line) => [...line.matchAll(REVIEWED)].map(([, day]) => day));
  return latestDay([data.editorial_review_date, ...written]) ?? latestDay(sources.map((one) => one.reviewed_at));
}

/** What a revision says of its own age and reach. */
export interface StatedDates extends Pick<Freshness, "observed_from" | "observed_to" | "versions"> {
  stated: string | null;
}

export function datesOf(content: Content): StatedDates {
  const [observed_from, observed_to] = periodOf(content.data);
  const versions = versionsOf(content.data, content.product);
  return { stated: statedReview(content), observed_from, observed_to, versions };
}

export function freshnessOf(
  { stated, observed_from, observed_to, versions }: StatedDates,
  events: { reviewedAt: string | null; reproducedAt: string | null },
  now: Date,
): Freshness {
  const age = (day: string): number => Math.floor(now.getTime() / DAY_MS) - Date.parse(day) / DAY_MS;
  // A date in the future would keep a record current for ever. One day allows for time zones.
  const reviewed = latestDay([stated && age(stated) >= -1 ? stated : null, events.reviewedAt]);
  const reproduced = latestDay([events.reproducedAt]);
  const renewed = latestDay([reviewed, reproduced]);
  const stateAt = (days: number): Freshness["state"] =>
    days <= CURRENT_DAYS ? "current" : days <= STALE_DAYS ? "aging" : "stale";
  return {
    state: renewed ? stateAt(age(renewed)) : "unknown",
    reviewed_at: reviewed,
    reproduced_at: reproduced,
    observed_from,
    observed_to,
    versions,
  };
}
