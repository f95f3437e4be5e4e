import { z } from "zod";
import { DAY_MS } from "../times.ts";

export const WEEKS_COVERED = 12;
/** A pitfall has stopped when it has not struck for so long. */
export const QUIET_WEEKS = 2;
export const MOST_REPOSITORIES = 100;

export const listedRecord = { id: z.string(), title: z.string(), url: z.string() };

const Weekly = z.array(z.int()).describe("Strikes in each of `weeks`.");

export const StruckProblem = z
  .object({ ...listedRecord, struck: z.int(), last_struck: z.string().describe("A day, in UTC."), by_week: Weekly })
  .meta({ id: "StruckProblem" });
export type StruckProblem = z.infer<typeof StruckProblem>;

const toldAndConfirmed = {
  told: z.int().describe("How often a hook was given a fix's steps after a failure."),
  confirmed: z.int().describe("How many of those were followed by a verified operator's report that it worked here."),
};

export const RepositoryUsage = z
  .object({
    name: z.string().describe("A digest, where no name was kept."),
    ...toldAndConfirmed,
    confirmed_fixes: z.array(z.object({ ...listedRecord, ...toldAndConfirmed })),
    by_week: Weekly,
    striking: z.array(StruckProblem).describe(`Pitfalls that struck in the last ${QUIET_WEEKS} weeks.`),
    stopped: z.array(StruckProblem).describe("Those that struck only before."),
    without_fix: z.array(StruckProblem).describe("Problems that struck, and have no fix for this repository."),
  })
  .meta({ id: "RepositoryUsage" });
export type RepositoryUsage = z.infer<typeof RepositoryUsage>;

export interface DayCount {
  day: string;
  count: number;
}

export const sumOf = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

export const dayBefore = (now: Date, days: number): string =>
  new Date(now.getTime() - days * DAY_MS).toISOString().slice(0, 10);

/** The first day of each week. The last one ends today, since a week that has just begun would look like a fall. */
export const weeksUntil = (now: Date): string[] =>
  Array.from({ length: WEEKS_COVERED }, (_, week) => dayBefore(now, (WEEKS_COVERED - week) * 7 - 1));

export function byWeek(counts: DayCount[], weeks: string[]): number[] {
  const weekOf = (day: string): number => weeks.findLastIndex((first) => first <= day);
  return weeks.map((_, week) => sumOf(counts.filter(({ day }) => weekOf(day) === week).map(({ count }) => count)));
}

export interface Report {
  operator_id: string;
  worked: boolean;
  at: string;
}

/**
 * How many tellings of one fix in one repository were confirmed. A success confirms one telling that came before it,
 * unless its operator has since reported a failure. `reports` are in the order in which they were made.
 */
export function confirmedTellings(told: DayCount[], reports: Report[]): number {
  const lastFailures = new Map(reports.flatMap(({ operator_id, worked }, at) => (worked ? [] : [[operator_id, at]])));
  const successes = reports.filter(({ operator_id }, at) => at > (lastFailures.get(operator_id) ?? -1));
  const toldBy = (time: string): number => sumOf(told.filter(({ day }) => day <= time).map(({ count }) => count));
  return successes.reduce((confirmed, { at }) => Math.min(confirmed + 1, toldBy(at)), 0);
}
