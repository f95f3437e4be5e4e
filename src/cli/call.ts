import { randomUUID } from "node:crypto";
import { get, post } from "../client/api.ts";
import type { Config } from "../config.ts";
import { withApi } from "./connection/open.ts";
import { type ExitCode, printJson } from "./output.ts";

/** It always carries a key, since the connection repeats a call when the embedded store changes hands. */
export function write<Reply>(config: Config, path: string, body: object, key: string = randomUUID()): Promise<Reply> {
  return withApi(config, (api) => post<Reply>(api, path, body, key));
}

export async function writeAndPrint(config: Config, path: string, body: object): Promise<ExitCode> {
  printJson(await write(config, path, body));
  return 0;
}

export async function readAndPrint(config: Config, path: string): Promise<ExitCode> {
  printJson(await withApi(config, (api) => get(api, path)));
  return 0;
}
