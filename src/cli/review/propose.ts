import { apiPath } from "../../client/api.ts";
import type { Config } from "../../config.ts";
import { SetupError } from "../../model/errors.ts";
import { isObject, type JsonObject } from "../../model/json.ts";
import type { Submitted } from "../../model/review/proposal.ts";
import { write } from "../call.ts";
import { entriesOfFile } from "../import/files.ts";
import { type ExitCode, print, printJson } from "../output.ts";

async function onlyRecordOf(file: string): Promise<JsonObject> {
  let record: JsonObject | undefined;
  for await (const entry of entriesOfFile({ file, bytes: 0 }, () => undefined)) {
    const place = entry.line > 0 ? `${file}:${entry.line}` : file;
    if ("refusal" in entry) throw new SetupError(`${place}: ${entry.refusal.message}`);
    if (record || !isObject(entry.value)) throw new SetupError(`${place}: a proposal is one problem or one solution.`);
    record = entry.value;
  }
  if (!record) throw new SetupError(`${file}: it holds no record.`);
  return record;
}

function routeFor(file: string, { kind, problem_id }: JsonObject): string {
  if (kind !== "solution") return apiPath`problems`;
  if (typeof problem_id === "string") return apiPath`problems/${problem_id}/solutions`;
  throw new SetupError(`${file}: a solution on its own must name its problem in problem_id.`);
}

/** A contributor's way in from a shell, since import is for editors. */
export async function proposeCommand(config: Config, file: string, { json }: { json?: boolean }): Promise<ExitCode> {
  const record = await onlyRecordOf(file);
  const reply = await write<Submitted>(config, routeFor(file, record), { ...record, problem_id: undefined });
  const { state, id, url, duplicates } = reply;
  const lines = [
    state === "pending" ? `Proposed as ${id}. It waits for an editor.` : `Published at ${url}`,
    ...duplicates.map((one) => `Likely duplicate: ${one.id} (${one.title})`),
  ];
  if (json) printJson(reply);
  else print(lines.join("\n"));
  return 0;
}
