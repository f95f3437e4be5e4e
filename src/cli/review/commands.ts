import type { Command } from "commander";
import { markedName } from "../../model/access/access.ts";
import type { PendingItems, Proposal } from "../../model/review/proposal.ts";
import { proposalTitle } from "../../model/review/proposal.ts";
import type { Run } from "../arguments.ts";
import { JSON_OPTION } from "../arguments.ts";
import { addList, addVerb, printReply } from "../call.ts";
import { withClient } from "../connection/open.ts";

const proposalRow = ({ id, action, target, input, author, verified }: Proposal): string[] => [
  ...[id, action, markedName({ operator_name: author.operator_name, unverified: !verified }), target ?? ""],
  proposalTitle({ action, input }),
];

function proposalCommands(proposal: Command, run: Run): void {
  proposal
    .command("submit <file>")
    .description("propose the new problem or solution in a JSON or Markdown file")
    .option(...JSON_OPTION)
    .action((file, options) =>
      run(async (config) => (await import("./propose.ts")).proposeCommand(config, file, options)),
    );
  addList(proposal, run, "list the proposals that wait", {
    page: (client, page) => client.listProposals({ ...page, state: "pending" }),
    heading: ["ID", "OF A", "BY", "FOR", "WHAT"],
    row: proposalRow,
  });
  proposal
    .command("show <id>")
    .description("print a proposal and its changes")
    .action((id) => run((config) => printReply(withClient(config, (client) => client.getProposal(id)))));
  addVerb(proposal, run, "approve", "publish it", (client) => client.approveProposal);
  addVerb(proposal, run, "reject", "reject it", (client) => client.rejectProposal).requiredOption(
    "--reason <text>",
    "its author can read this",
  );
  addVerb(proposal, run, "suppress", "erase its text, for good", (client) => client.suppressProposal).requiredOption(
    "--reason <text>",
    "its author can read this",
  );
}

/** All that approving it would make public. */
function itemRow(item: PendingItems["results"][number]): string[] {
  const beside = "result" in item ? [item.result, ...Object.values(item.environment)] : [item.kind, item.url];
  const by = markedName({ operator_name: item.author.operator_name, unverified: !item.verified });
  return [item.id, by, beside.filter(Boolean).join(" "), item.note ?? ""];
}

function itemCommands(item: Command, run: Run): void {
  addList(item, run, "list the items that wait", {
    page: (client, page) => client.listPendingItems(page),
    heading: ["ID", "BY", "WHAT", "NOTE"],
    row: itemRow,
  });
  addVerb(item, run, "approve", "make its text public", (client) => client.approveItem);
  addVerb(item, run, "reject", "keep its text hidden", (client) => client.rejectItem);
}

export function reviewCommands(program: Command, run: Run): void {
  proposalCommands(
    program.command("proposal").description("propose a record, or review what contributors propose"),
    run,
  );
  itemCommands(program.command("item").description("review unverified operators' outcomes and feedback"), run);
}
