import { normaliseVersion, versionKey } from "../assessment/versions.ts";
import type { Status } from "../fields.ts";
import { digest, isObject } from "../json.ts";
import type { Content } from "../records/content.ts";
import type { Environment, Support, SupportStatus, Tally } from "./evidence.ts";

/** The form in which `groups` show an environment, and the keys by which they tell two apart. */
export function normaliseEnvironment(sent: Environment): { environment: Environment; key: string; version: string } {
  const plain = (text = ""): string => text.trim().toLowerCase();
  const fields = { product: plain(sent.product), version: normaliseVersion(sent.version ?? ""), os: plain(sent.os) };
  const version = versionKey(sent.version ?? "");
  return {
    environment: Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== "")),
    key: digest([fields.product, version, fields.os]).slice(0, 32),
    version,
  };
}

/** The claim of an execution belongs to the revision that it arrived with, not to one that only carries it over. */
export function claimsExecution(content: Content, previous: Content | undefined): boolean {
  const claim = ({ provenance, data }: Content): unknown[] => [provenance, data.historical_execution];
  const execution = content.data.historical_execution;
  const claimed =
    content.provenance.operator_boundary === "same_operator" ||
    (isObject(execution) && execution.operator_relationship === "same_operator");
  return claimed && (!previous || digest(claim(content)) !== digest(claim(previous)));
}

function statusOf({ worked, partly_worked, did_not_work, independent }: Tally, claimed: boolean): SupportStatus {
  if (partly_worked > 0 || (worked > 0 && did_not_work > 0)) return "mixed";
  if (did_not_work > 0) return "refuted";
  if (independent > 0) return "independently_reproduced";
  return worked > 0 || claimed ? "same_operator" : "untested";
}

export function supportOf(tally: Tally, claimed: boolean): Support {
  return { status: statusOf(tally, claimed), ...tally };
}

/** Verified operators on the caller's version, each counted once. */
export type OnVersion = Pick<Tally, "worked" | "independent" | "did_not_work">;

interface Contender {
  status: Status;
  support: Support;
  onVersion?: OnVersion;
}

/**
 * The chance that it works for the next operator, by the rule of succession. A solution's own operators
 * count together as less than one success, so they cannot outvote a single independent one.
 */
function chance({ status, worked, partly_worked, did_not_work, independent }: Support): number {
  const own = worked > independent ? 0.75 : status === "same_operator" ? 0.6 : 0;
  const trials = independent + partly_worked + did_not_work + (own > 0 ? 1 : 0);
  return (independent + partly_worked / 2 + own + 1) / (trials + 2);
}

/**
 * Best first, without the refuted. Ties keep their order, so the older solution leads. An author's own success on
 * the caller's version only settles a tie, or authors could lead on every version by reporting each.
 */
export function rankSolutions<Solution extends Contender>(solutions: Solution[]): Solution[] {
  const merits = ({ status, support, onVersion }: Contender): number[] => [
    status === "superseded" ? 0 : 1,
    onVersion ? Math.sign(onVersion.independent - onVersion.did_not_work) : 0,
    chance(support),
    onVersion ? Math.sign(onVersion.worked) : 0,
    support.worked + support.partly_worked,
  ];
  const better = (a: Contender, b: Contender): number => {
    const theirs = merits(b);
    return merits(a).reduce((order, merit, place) => order || (theirs[place] ?? 0) - merit, 0);
  };
  return solutions.filter(({ support }) => support.status !== "refuted").sort(better);
}
