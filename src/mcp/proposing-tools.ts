import { z } from "zod";
import { Id, type Kind, strictObject } from "../model/fields.ts";
import type { NewProblem } from "../model/review/proposal.ts";
import { NewSolution, Submitted } from "../model/review/proposal.ts";
import { writingTool } from "./define-writing-tool.ts";

/** The route checks these in full. Spelt out here, their schemas would fill a model's context. */
function recordFields<Of extends Kind>(kind: Of, data: string) {
  const { id, title, product, language, body, warnings, summary } = NewSolution.shape;
  const object = z.record(z.string(), z.unknown());
  return {
    id,
    title,
    product,
    language,
    warnings,
    summary,
    kind: z.literal(kind).optional(),
    body: body.describe("Markdown, as an alternative to data.pack."),
    data: object.optional().describe(data),
    sources: z.array(object).optional().describe("Each {title, url}."),
    relations: z.array(object).optional().describe("Each {type: related | leads_to | confused_with, id, check}."),
    provenance: object.optional().describe("{disclosure}: how you know."),
  };
}

const SOLUTION = recordFields(
  "solution",
  "{pack: {steps: [], applicability: [], limitations: [], negative_results: []}}",
);

export const proposeProblem = writingTool({
  name: "propose_problem",
  title: "Propose a problem",
  description:
    "Write a whole record. For a fix, `share` is simpler and reaches others sooner. Lookup finds a record only by its signature. The reply names likely duplicates. A contributor's work waits for an editor.",
  input: {
    ...recordFields(
      "problem",
      "{symptom_signature: {literal_error_text}, pack: {observed_symptom: [], distinct_cause_hypotheses: [], " +
        'known_negative_results: ["X. Result: Y. Why it misleads: Z"]}, versions: [{product, from, through, fixed_in}]}',
    ),
    children: z.array(strictObject(SOLUTION)).optional().describe("Its solutions."),
  },
  output: Submitted,
  write: (client, problem, once) => client.submitProblem(problem as NewProblem, once),
});

export const proposeSolution = writingTool({
  name: "propose_solution",
  title: "Propose a solution",
  description:
    "Write a whole solution for a known problem. `share` is simpler and reaches others sooner. A contributor's work waits for an editor.",
  input: { problem_id: Id, ...SOLUTION },
  output: Submitted,
  write: (client, { problem_id, ...solution }, once) =>
    client.submitSolution(problem_id, solution as NewSolution, once),
});
