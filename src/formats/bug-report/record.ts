import { DateOrTime } from "../../model/fields.ts";
import { digest } from "../../model/json.ts";
import type { Pack } from "../../model/pack/sections.ts";
import type { Provenance, Source } from "../../model/records/content.ts";
import type { ChildInput, RecordInput } from "../../model/records/input.ts";
import { filledPack } from "../pack-text.ts";
import type { Facts } from "./facts.ts";
import type { Thread } from "./thread.ts";
import type { Workaround } from "./workarounds.ts";

const SOURCE_ID = "report";

const PROVENANCE: Provenance = {
  origin: "third_party_report",
  rights: "needs_review",
  disclosure: "Drafted from a third party's bug report. Not reproduced. The rights are still to review.",
  independent_reproduction: false,
};

/** The same report always gets the same id, so that drafting it again revises the record. */
function idFor(title: string): string {
  const words = (
    title
      .normalize("NFKD")
      .replace(/\p{M}|['’]/gu, "")
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? []
  ).join("-");
  const start = words.length > 60 ? words.slice(0, 61).replace(/-[a-z\d]*$/, "") : words;
  return `${start || "report"}-${digest(title).slice(0, 6)}`;
}

function boundaryOf({ product, versions: { seen, lastWorking, fixedIn } }: Facts): (string | undefined)[] {
  const name = product ?? "version";
  return [
    seen[0] && `Reported on ${name} ${seen.join(", ")}.`,
    lastWorking && `Last working version, as reported: ${lastWorking}.`,
    fixedIn && `Reported as fixed in ${name} ${fixedIn}.`,
  ];
}

/** Puts `label` before the first entry. A code block has to start a line of its own. */
function labelled(label: string, entries: string[]): string[] {
  return entries.map((entry, index) => (index > 0 ? entry : `${label}${entry.startsWith("```") ? "\n" : " "}${entry}`));
}

function packOf(facts: Facts): Pack {
  return filledPack({
    observed_symptom: [...facts.symptom, ...labelled("Expected instead:", facts.expected)],
    exact_signature: facts.signatures,
    operator_goal: labelled("To reproduce, as reported:", facts.reproduction),
    affected_environments: facts.environment,
    distinct_cause_hypotheses: facts.causes,
    candidate_solutions: facts.workarounds.map(({ title }) => title),
    known_negative_results: facts.attempts,
    version_freshness_boundary: boundaryOf(facts),
  });
}

function solutionOf(problemId: string, { title, action, steps, limitations }: Workaround): ChildInput {
  const pack = filledPack({
    steps,
    limitations,
    evidence_boundary: ["Described in the report or its comments. Not reproduced."],
  });
  return {
    id: `${problemId}-fix-${digest(title).slice(0, 6)}`,
    kind: "solution",
    title,
    provenance: PROVENANCE,
    data: { pack: { candidate_action: action, ...pack }, rights: { state: "needs_review" }, source_ids: [SOURCE_ID] },
  };
}

function sourceOf({ title, url, opened }: Thread): Source {
  return {
    source_id: SOURCE_ID,
    source_kind: "bug_report",
    title: title ?? "Bug report",
    ...(url && { url }),
    ...(DateOrTime.safeParse(opened).success && { source_date: opened }),
    relation_kind: "drafted_from",
    rights_state: "needs_review",
  };
}

export function recordOf(title: string, thread: Thread, facts: Facts): RecordInput {
  const id = idFor(title);
  const { product, versions } = facts;
  const range = {
    product: product ?? null,
    from: versions.seen[0] ?? null,
    through: versions.seen.at(-1) ?? null,
    fixed_in: versions.fixedIn ?? null,
  };
  const lastWorking = versions.lastWorking && { last_working: versions.lastWorking };
  return {
    id,
    kind: "problem",
    title,
    ...(product && { product }),
    provenance: PROVENANCE,
    data: {
      pack: packOf(facts),
      ...((range.from || range.fixed_in) && { versions: [{ ...range, ...lastWorking }] }),
      rights: { state: "needs_review" },
      source_ids: [SOURCE_ID],
    },
    sources: [sourceOf(thread)],
    children: facts.workarounds.map((workaround) => solutionOf(id, workaround)),
  };
}
