import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Client } from "../client/methods.ts";
import { OperationKey, Receipt } from "../model/access/receipt.ts";
import {
  Environment,
  FeedbackInput,
  FeedbackKind,
  GivenFeedback,
  OutcomeInput,
  ReportedOutcome,
} from "../model/evidence/evidence.ts";
import { Id, type Kind, strictObject } from "../model/fields.ts";
import type { JsonObject } from "../model/json.ts";
import type { NewProblem } from "../model/review/proposal.ts";
import { NewSolution, Submitted } from "../model/review/proposal.ts";
import { ShareInput, ShareReply } from "../model/share/share.ts";
import { READS } from "./reading-tools.ts";
import { defineTool, type Tool } from "./tool.ts";

const PUBLIC = " It is published: leave out secrets.";
const WRITES = { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: false };

const operation_id = OperationKey.optional().describe("Any unique text. A retry with the same one writes once.");

interface Writing<Shape extends z.ZodRawShape> {
  name: string;
  title: string;
  description: string;
  input: Shape;
  output: z.ZodObject;
  write(client: Client, input: z.output<z.ZodObject<Shape>>, options: { key: string }): Promise<JsonObject>;
}

/** A write always carries a key, since the connection repeats a call when the embedded store changes hands. */
function writingTool<Shape extends z.ZodRawShape>({ input, output, write, ...tool }: Writing<Shape>): Tool {
  return defineTool({
    ...tool,
    description: tool.description + PUBLIC,
    input: strictObject({ ...input, operation_id }) as z.ZodObject,
    output: z.looseObject({ ...output.shape, operation_id: z.string() }),
    annotations: WRITES,
    async call(client, { operation_id: given, ...rest }) {
      const key = String(given ?? randomUUID());
      return { ...(await write(client, rest as z.output<z.ZodObject<Shape>>, { key })), operation_id: key };
    },
  });
}

const share = writingTool({
  name: "share",
  title: "Share a fix",
  description:
    "Call this once you fixed an error that lookup did not know, or in another way. Send `output` (or `symptom`) and `fix`.",
  input: ShareInput.shape,
  output: ShareReply,
  write: (client, fix, once) => client.share(fix, once),
});

const reportOutcome = writingTool({
  name: "report_outcome",
  title: "Report an outcome",
  description:
    "Call this after you really tried a solution, whether it worked or not. Take the id and revision from the lookup's `solution`, and give your `environment` where you know it.",
  input: { solution_id: Id, ...OutcomeInput.shape, environment: strictObject(Environment.shape).optional() },
  output: ReportedOutcome,
  write: (client, { solution_id, ...outcome }, once) => client.reportOutcome(solution_id, outcome, once),
});

const { revision, note, url } = FeedbackInput.shape;
const ABOUT = { record_id: Id.describe("A problem or a solution."), revision, note };

const feedbackOfKind =
  (kind: FeedbackKind): Writing<typeof ABOUT>["write"] =>
  (client, { record_id, ...feedback }, once) =>
    client.giveFeedback(record_id, { kind, ...feedback }, once);

const feedbackTools = [
  writingTool({
    name: "report_failure_or_outdated",
    title: "Flag a record",
    description:
      "Say that a record is outdated, is incorrect or does not apply, or add an approach that failed. For a solution that you tried, use report_outcome.",
    input: {
      ...ABOUT,
      kind: FeedbackKind.extract(["outdated", "not_applicable", "incorrect", "failed_approach"]),
      url,
    },
    output: GivenFeedback,
    write: (client, { record_id, ...feedback }, once) => client.giveFeedback(record_id, feedback, once),
  }),
  writingTool({
    name: "add_evidence",
    title: "Add evidence",
    description:
      "Add a source or an observation that bears on a record, such as a changelog entry or an upstream issue.",
    input: { ...ABOUT, url },
    output: GivenFeedback,
    write: feedbackOfKind("evidence"),
  }),
  writingTool({
    name: "ask",
    title: "Ask a question",
    description: "Ask about a record when it leaves open something that you need. Answers appear in its feedback.",
    input: ABOUT,
    output: GivenFeedback,
    write: feedbackOfKind("question"),
  }),
  writingTool({
    name: "reply",
    title: "Answer a question",
    description: "Answer a question in a record's feedback, when you know from having run it.",
    input: { ...ABOUT, reply_to: Id.describe("The id of the question."), url },
    output: GivenFeedback,
    write: feedbackOfKind("answer"),
  }),
];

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

const proposeProblem = writingTool({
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

const proposeSolution = writingTool({
  name: "propose_solution",
  title: "Propose a solution",
  description:
    "Write a whole solution for a known problem. `share` is simpler and reaches others sooner. A contributor's work waits for an editor.",
  input: { problem_id: Id, ...SOLUTION },
  output: Submitted,
  write: (client, { problem_id, ...solution }, once) =>
    client.submitSolution(problem_id, solution as NewSolution, once),
});

const getOperation = defineTool({
  name: "get_operation",
  title: "Read a receipt",
  description:
    "Learn what became of a write whose reply you lost or doubt: the decision, the credential that counted, and the effect.",
  input: strictObject({ operation_id: OperationKey }),
  output: z.object(Receipt.shape),
  annotations: READS,
  call: (client, { operation_id: key }) => client.getReceipt(key),
});

export const WRITING_TOOLS = [share, reportOutcome, ...feedbackTools, proposeProblem, proposeSolution, getOperation];
