import { randomUUID } from "node:crypto";
import type { Command } from "commander";
import type { Client } from "../client/methods.ts";
import type { Config } from "../config.ts";
import { LIMITS } from "../model/limits.ts";
import type { Listing, PageRequest } from "../model/pagination.ts";
import type { Run } from "./arguments.ts";
import { JSON_OPTION } from "./arguments.ts";
import { withClient } from "./connection/open.ts";
import type { ExitCode } from "./output.ts";
import { printJson, printTable } from "./output.ts";

/** A write always carries a key, since the connection repeats a call when the embedded store changes hands. */
export function writeOnce<Reply>(
  config: Config,
  write: (client: Client, options: { key: string }) => Promise<Reply>,
  key: string = randomUUID(),
): Promise<Reply> {
  return withClient(config, (client) => write(client, { key }));
}

export async function printReply(reply: Promise<unknown>): Promise<ExitCode> {
  printJson(await reply);
  return 0;
}

interface ListCommand<Item> {
  page(client: Client, request: PageRequest): Promise<Listing<Item>>;
  heading: string[];
  row(item: Item): string[];
}

/** Prints every page of a list, as a table or as JSON. */
async function printList<Item>(config: Config, list: ListCommand<Item>, json?: boolean): Promise<ExitCode> {
  const items = await withClient(config, async (client) => {
    const all: Item[] = [];
    for (let page = 1, more = true; more; page += 1) {
      const { results, pagination } = await list.page(client, { page, limit: LIMITS.pageSize });
      all.push(...results);
      more = pagination.has_more;
    }
    return all;
  });
  if (json) printJson(items);
  else printTable([list.heading, ...items.map(list.row)]);
  return 0;
}

export function addList<Item>(group: Command, run: Run, description: string, list: ListCommand<Item>): void {
  group
    .command("list")
    .description(description)
    .option(...JSON_OPTION)
    .action(({ json }) => run((config) => printList(config, list, json)));
}

/** Adds `VERB <id>` to a group of commands. Its options are the body of the write, and the reply is printed. */
export function addVerb<Body>(
  group: Command,
  run: Run,
  verb: string,
  description: string,
  method: (client: Client) => (id: string, body: Body, options: { key: string }) => Promise<unknown>,
): Command {
  return group
    .command(`${verb} <id>`)
    .description(description)
    .action((id: string, body: Body) =>
      run((config) => printReply(writeOnce(config, (client, once) => method(client)(id, body, once)))),
    );
}
