import type { Status } from "../fields.ts";
import type { Support } from "./evidence.ts";

/** Verified operators, each counted once. A solution's authors are among the failures, and in neither other count. */
export interface Trials {
  successes: number;
  partial: number;
  failures: number;
}

/** A solution without its text: enough to choose the best. */
export interface SolutionEvidence {
  id: string;
  revision: number;
  title: string;
  status: Status;
  unreviewed: boolean;
  support: Support;
  /** Its author ran it, or says so. */
  ownRun: boolean;
  trials: Trials;
  /** Those of them that were on the caller's version of the caller's product. */
  onVersion: Trials;
}

/** A report on the caller's version counts as this many. */
const VERSION_WEIGHT = 3;

function weighted({ trials, onVersion }: SolutionEvidence): Trials {
  const sum = (key: keyof Trials): number => trials[key] + (VERSION_WEIGHT - 1) * onVersion[key];
  return { successes: sum("successes"), partial: sum("partial"), failures: sum("failures") };
}

/** The chance that it works for the next operator, by the rule of succession. */
function chance({ successes, partial, failures }: Trials): number {
  return (successes + partial / 2 + 1) / (successes + partial + failures + 2);
}

/**
 * It worked for several, and for no fewer than it failed for, with the weightiest failure left out. Ranking by this
 * first keeps one operator from lifting its own favourite by praising that and faulting this.
 */
function isConfirmed(solution: SolutionEvidence): boolean {
  const { successes, failures } = weighted(solution);
  const weightiest = solution.onVersion.failures > 0 ? VERSION_WEIGHT : 1;
  return solution.trials.successes >= 2 && successes >= failures - weightiest;
}

function merits(solution: SolutionEvidence): number[] {
  const { status, trials, unreviewed, ownRun } = solution;
  const all = [status !== "superseded", isConfirmed(solution), chance(weighted(solution))];
  return [...all, trials.successes + trials.partial, !unreviewed, ownRun].map(Number);
}

/** Best first, without the refuted. Ties keep their order, so the older solution leads. */
export function rankSolutions(solutions: SolutionEvidence[]): SolutionEvidence[] {
  return solutions
    .filter(({ support }) => support.status !== "refuted")
    .map((solution) => ({ solution, merits: merits(solution) }))
    .sort((a, b) => a.merits.reduce((order, merit, place) => order || (b.merits[place] ?? 0) - merit, 0))
    .map(({ solution }) => solution);
}
