import type { Kind } from "../fields.ts";

/** A pack's keys with their headings in a body, in order. */
export const SECTIONS = {
  problem: {
    problem: "Problem",
    observed_symptom: "Observed symptom",
    exact_signature: "Exact error or signature",
    operator_goal: "What the operator was trying to do",
    affected_environments: "Affected or observed environments",
    current_understanding: "Current understanding",
    distinct_cause_hypotheses: "Distinct cause hypotheses",
    distinguishing_checks: "How to distinguish them",
    candidate_solutions: "Candidate solutions",
    known_limitations: "Known limitations",
    known_obsolete_approaches: "Known obsolete approaches",
    known_negative_results: "Known negative results",
    version_freshness_boundary: "Version and freshness boundary",
    what_remains_unknown: "What remains unknown",
  },
  solution: {
    candidate_action: "Candidate action",
    applicability: "Applicability",
    steps: "Procedure",
    limitations: "Limitations",
    obsolete_approaches: "Obsolete approaches",
    negative_results: "Negative results",
    evidence_boundary: "Evidence boundary",
    what_remains_unknown: "What remains unknown",
  },
} as const satisfies Record<Kind, Record<string, string>>;

export type SectionKey = keyof typeof SECTIONS.problem | keyof typeof SECTIONS.solution;

/** Sections are lists, but for `candidate_action`, which is one string. Unknown keys are kept. */
export type Pack = { [Key in SectionKey]?: string | string[] | null } & Record<string, unknown>;

export function section(pack: Pack | null | undefined, key: SectionKey): string[] {
  const entries = pack?.[key] ?? [];
  return (Array.isArray(entries) ? entries : [entries]).filter((entry) => entry.trim() !== "");
}
