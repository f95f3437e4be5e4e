import type { Command } from "commander";
import { apiPath } from "../client/api.ts";
import { Role } from "../model/access/access.ts";
import { DeclaredRelationType } from "../model/records/input.ts";
import type { PendingItems, Proposal } from "../model/review/proposal.ts";
import { changeToken, createToken, listOperators, listTokens, printList } from "./access/tokens.ts";
import { type Run, requiredChoice, revisionNumber } from "./arguments.ts";
import { readAndPrint, writeAndPrint } from "./call.ts";

const JSON_OPTION = ["--json", "print JSON"] as const;
const NOTE = ["--note <text>", "why, for the history"] as const;

/** Adds commands that post their options, as they are, to /api/v1/COLLECTION/ID/VERB. */
function verbsOf(
  group: Command,
  collection: string,
  run: Run,
): (verb: string, description: string, route?: string) => Command {
  return (verb, description, route = verb) =>
    group
      .command(`${verb} <id>`)
      .description(description)
      .action((id, body) => run((config) => writeAndPrint(config, `${apiPath`${collection}/${id}`}/${route}`, body)));
}

function accessCommands(program: Command, run: Run): void {
  const token = program.command("token").description("make, list, rotate, revoke or discount tokens");
  token
    .command("create")
    .description("print a new token for a verified operator, who is made if need be")
    .requiredOption("--operator <name>", "the person or organisation")
    .addOption(requiredChoice("--role <role>", "what it may do", Role.options))
    .option("--agent <name>", "the agent that will hold it")
    .option("--expires <date>", "such as 2027-06-30")
    .action((options) => run((config) => createToken(config, options)));
  token
    .command("list")
    .description("list tokens")
    .option(...JSON_OPTION)
    .action((options) => run((config) => listTokens(config, options)));
  token
    .command("revoke <id>")
    .description("revoke a token, named by its id or by itself")
    .action((id) => run((config) => changeToken(config, id, "revoke")));
  token
    .command("rotate <id>")
    .description("revoke a token and print its replacement")
    .action((id) => run((config) => changeToken(config, id, "rotate")));
  token
    .command("discount <id>")
    .description("stop counting a token's outcomes")
    .requiredOption("--since <date>", "from when, or never to count them all again")
    .action((id, { since }) =>
      run((config) => changeToken(config, id, "discount", { since: since === "never" ? null : since })),
    );

  const operator = program.command("operator").description("list, verify or block operators");
  operator
    .command("list")
    .description("list operators")
    .option(...JSON_OPTION)
    .action((options) => run((config) => listOperators(config, options)));
  const verb = verbsOf(operator, "operators", run);
  verb("verify", "let its outcomes count, and publish its text");
  verb("block", "refuse its tokens, and stop counting its outcomes");
  verb("unblock", "undo a block");
}

const proposalRow = ({ id, action, target, input, author }: Proposal): string[] => [
  ...[id, action, String(author.operator_name), target ?? ""],
  String(input?.title ?? input?.summary),
];

function proposalCommands(program: Command, run: Run): void {
  const proposal = program.command("proposal").description("propose a record, or review what contributors propose");
  const waiting = { path: apiPath`proposals`, query: { state: "pending" } };
  const heading = ["ID", "OF A", "BY", "FOR", "WHAT"];
  proposal
    .command("submit <file>")
    .description("propose the new problem or solution in a JSON or Markdown file")
    .option(...JSON_OPTION)
    .action((file, options) =>
      run(async (config) => (await import("./review/propose.ts")).proposeCommand(config, file, options)),
    );
  proposal
    .command("list")
    .description("list the proposals that wait")
    .option(...JSON_OPTION)
    .action(({ json }) => run((config) => printList(config, { ...waiting, json }, heading, proposalRow)));
  proposal
    .command("show <id>")
    .description("print a proposal and its changes")
    .action((id) => run((config) => readAndPrint(config, apiPath`proposals/${id}`)));
  const verb = verbsOf(proposal, "proposals", run);
  verb("approve", "publish it");
  verb("reject", "reject it").requiredOption("--reason <text>", "its author can read this");
}

/** All that approving it would make public. */
function itemRow(item: PendingItems["results"][number]): string[] {
  const beside = "result" in item ? [item.result, ...Object.values(item.environment)] : [item.kind, item.url];
  return [item.id, String(item.author.operator_name), beside.filter(Boolean).join(" "), item.note ?? ""];
}

function itemCommands(program: Command, run: Run): void {
  const item = program.command("item").description("review unverified operators' outcomes and feedback");
  const heading = ["ID", "BY", "WHAT", "NOTE"];
  item
    .command("list")
    .description("list the items that wait")
    .option(...JSON_OPTION)
    .action(({ json }) => run((config) => printList(config, { path: apiPath`items`, json }, heading, itemRow)));
  const verb = verbsOf(item, "items", run);
  verb("approve", "make its text public");
  verb("reject", "keep its text hidden");
}

function recordCommands(program: Command, run: Run): void {
  const verb = verbsOf(program.command("record").description("change a record's status or relations"), "records", run);
  verb("reviewed", "say that it is still true today").option(...NOTE);
  verb("resolve", "mark it as resolved").option(...NOTE);
  verb("supersede", "name its successor")
    .requiredOption("--by <id>", "the successor")
    .option(...NOTE);
  verb("withdraw", "take it out of lookup, search and lists").requiredOption("--reason <text>", "shown at its address");
  verb("reopen", "set its status back to open").option(...NOTE);
  verb("merge", "merge a duplicate problem into another")
    .requiredOption("--into <id>", "the survivor")
    .option(...NOTE);
  const naming = (command: Command): Command =>
    command
      .addOption(requiredChoice("--type <type>", "the relation", DeclaredRelationType.options))
      .requiredOption("--id <id>", "the other record");
  naming(verb("relate", "relate it to another record", "relations")).option("--check <text>", "how to tell them apart");
  naming(verb("unrelate", "remove a relation", "relations/remove"));
  verb("suppress", "erase the text of a revision, an outcome or feedback, for good")
    .option("--revision <number>", "the revision", revisionNumber)
    .option("--item <id>", "the outcome or feedback")
    .requiredOption("--reason <text>", "public");
}

export function editorCommands(program: Command, run: Run): void {
  recordCommands(program, run);
  proposalCommands(program, run);
  itemCommands(program, run);
  accessCommands(program, run);
}
