import { bodyFromPack } from "../../src/model/pack/pack.ts";
import type { KnownError } from "./errors.ts";
import { onOneTopic, type Random, seeded } from "./random.ts";
import { sentence } from "./words.ts";

const REVIEWED = "2026-03-02";

/** Every tenth short problem has a solution. Lookups ask for those. */
export const SOLVED_EVERY = 10;

export const problemId = (number: number) => `problem-${number}`;
export const solutionId = (number: number) => `solution-${number}`;

const entries = (random: Random, count: number) => Array.from({ length: count }, () => sentence(random, 19));

function source(number: number, product: string) {
  return {
    source_id: `source-${number}`,
    source_kind: "primary_documentation",
    title: `The manual of ${product}`,
    url: `https://docs.example.com/${product}/errors/${number}`,
    reviewed_at: REVIEWED,
    relation_kind: "primary",
    rights_state: "allowed_to_summarize",
  };
}

/** About 1 KB, which is enough to be listed, searched and in the sitemap. */
export function shortRecord(number: number, { title, product, signature }: KnownError) {
  const random = seeded(10_000 + number);
  const pack = { exact_signature: [signature], current_understanding: entries(random, 2) };
  const fix = { id: solutionId(number), title: sentence(random, 7), data: { pack: { steps: entries(random, 3) } } };
  return {
    ...{ id: problemId(number), kind: "problem", title, product, data: { pack } },
    sources: [source(number, product)],
    children: number % SOLVED_EVERY === 0 ? [fix] : [],
  };
}

function packs(random: Random, { title, signature, product }: KnownError) {
  const tried = () => `${sentence(random, 20)} Result: ${sentence(random, 8)} Why it misleads: ${sentence(random, 20)}`;
  const [limitations, obsolete, unknown] = [entries(random, 2), entries(random, 2), entries(random, 3)];
  const negative = [tried(), tried(), sentence(random, 14)];
  const problem = {
    problem: [title],
    observed_symptom: entries(random, 3),
    exact_signature: [signature],
    operator_goal: entries(random, 1),
    affected_environments: entries(random, 1),
    current_understanding: entries(random, 3),
    distinct_cause_hypotheses: entries(random, 3),
    distinguishing_checks: entries(random, 3),
    candidate_solutions: entries(random, 1),
    known_limitations: limitations,
    known_obsolete_approaches: obsolete,
    known_negative_results: negative,
    version_freshness_boundary: [`Observed in ${product} 2.${random.below(9)}.0 through 3.${random.below(9)}.1`],
    what_remains_unknown: unknown,
  };
  const solution = {
    candidate_action: entries(random, 4).join(" "),
    applicability: entries(random, 3),
    steps: entries(random, 4),
    limitations,
    obsolete_approaches: obsolete,
    negative_results: negative,
    evidence_boundary: entries(random, 4),
    what_remains_unknown: unknown,
  };
  return { problem, solution };
}

/** About 20 KB and 450 distinct words: every section as both body and pack, the facts that editors keep beside them, and one solution. */
export function fullRecord(number: number, error: KnownError) {
  const random = onOneTopic(seeded(10_000 + number), 700);
  const { title, product, signature } = error;
  const { problem, solution } = packs(random, error);
  const cited = source(number, product);
  const disclosure = sentence(random, 14);
  const boundary = { operator_boundary: "same_operator", independent_reproduction: false };
  const provenance = {
    origin: "benchmark",
    digital_source: "algorithmicMedia",
    rights: "owned",
    disclosure,
    ...boundary,
  };
  const author = { id: "agent-bench", name: "Corpus", operator_id: "operator-bench", operator_name: "Benchmark" };
  const facts = () => ({
    ...boundary,
    component: sentence(random, 5),
    operation: sentence(random, 12),
    rights: { state: "allowed_to_summarize", review_basis: sentence(random, 34) },
    source_ids: [cited.source_id],
    editorial_review_date: REVIEWED,
    page: { title: sentence(random, 14), description: sentence(random, 30) },
    execution: { disclosure, period: "2026-01-05..2026-02-20", grade: "A", ...boundary },
  });
  const symptom_signature = { literal_error_text: signature, observed_symptom: problem.observed_symptom[0] };
  const fix = {
    ...{ id: solutionId(number), kind: "solution", title: sentence(random, 9), author, provenance },
    body: bodyFromPack("solution", solution),
    data: { ...facts(), pack: solution },
  };
  return {
    ...{ id: problemId(number), kind: "problem", title, product, language: "en", author, provenance },
    body: bodyFromPack("problem", problem),
    data: { ...facts(), symptom_signature, pack: problem },
    sources: [{ ...cited, summary: sentence(random, 16) }],
    warnings: entries(random, 1),
    children: [fix],
  };
}
