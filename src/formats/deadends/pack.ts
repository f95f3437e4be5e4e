import { isObject } from "../../model/json.ts";
import type { Pack } from "../../model/pack/sections.ts";
import { oneLine } from "../../model/text.ts";
import { filledPack, negativeResult, sentence } from "../pack-text.ts";
import { claim, otherCitations } from "./credit.ts";
import type { Canon, DeadEnd } from "./schema.ts";

function deadEndEntry({ action, condition, why_fails, fail_rate, common_misconception, sources }: DeadEnd): string {
  const attempt = condition?.trim() ? `${action.trim()} (condition: ${condition.trim()})` : action;
  const cited = otherCitations(sources).map((text) => `Cited: ${text}`);
  const why = [why_fails, common_misconception, ...cited].flatMap((text) => (text?.trim() ? sentence(text) : []));
  const result = claim("a failure rate", fail_rate) ?? "deadends.dev lists it as a dead end.";
  return negativeResult(attempt, result, why.join(" "));
}

/** Free-form details, such as hardware, as "name: value" entries. */
function details(value: unknown, name = ""): string[] {
  if (isObject(value)) return Object.entries(value).flatMap(([key, item]) => details(item, key));
  const text = [value ?? ""].flat().map((item) => (typeof item === "object" ? JSON.stringify(item) : String(item)));
  return text.join("") ? [`${name.replaceAll("_", " ")}: ${text.join(", ")}`] : [];
}

function environments({ environment }: Canon): string[] {
  const { runtime, os, ...rest } = environment ?? {};
  const range = runtime?.version_range?.replace(/^(?:>=)?any$/, "(any version)");
  const system = os === "any" ? "any system" : os;
  return [[[runtime?.name, range].filter(Boolean).join(" "), system].filter(Boolean).join(" on "), ...details(rest)];
}

const RESOLVABLE: Record<string, string> = {
  partial: "deadends.dev rates this as only partly resolvable.",
  false: "deadends.dev rates this as not resolvable.",
};

function dates({ error }: Canon): string | undefined {
  const stated = Object.entries({ "first seen": error.first_seen, "last confirmed": error.last_confirmed })
    .filter(([, date]) => typeof date === "string" && date)
    .map(([label, date]) => `${label} ${date}`);
  return stated.length > 0 ? `According to deadends.dev: ${stated.join(", ")}.` : undefined;
}

export function packOf(canon: Canon): Pack {
  const { verdict } = canon;
  return filledPack({
    exact_signature: [canon.error.signature],
    affected_environments: environments(canon),
    current_understanding: [verdict?.summary],
    candidate_solutions: [...new Set((canon.workarounds ?? []).map(({ action }) => oneLine(action)))],
    known_limitations: [
      RESOLVABLE[String(verdict?.resolvable)],
      claim("an overall fix rate", verdict?.fix_success_rate),
    ],
    known_negative_results: (canon.dead_ends ?? []).map(deadEndEntry),
    version_freshness_boundary: [dates(canon)],
  });
}
