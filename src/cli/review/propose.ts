import type { Config } from "../../config.ts";
import { SetupError } from "../../model/errors.ts";
import { isObject, type JsonObject } from "../../model/json.ts";
import type { NewProblem, NewSolution, Submitted } from "../../model/review/proposal.ts";
import { writeOnce } from "../call.ts";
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

/** The server validates the record, so it is sent as it was read. */
function submitRecord(config: Config, file: string, { problem_id, ...record }: JsonObject): Promise<Submitted> {
  if (record.kind !== "solution")
    return writeOnce(config, (client, once) => client.submitProblem(record as NewProblem, once));
  if (typeof problem_id !== "string")
    throw new SetupError(`${file}: a solution on its own must name its problem in problem_id.`);
  return writeOnce(config, (client, once) => client.submitSolution(problem_id, record as NewSolution, once));
}

/** A contributor's way in from a shell, since import is for editors. */
export async function proposeCommand(config: Config, file: string, { json }: { json?: boolean }): Promise<ExitCode> {
  const reply = await submitRecord(config, file, await onlyRecordOf(file));
  const { state, id, url, duplicates } = reply;
  const lines = [
    state === "pending" ? `Proposed as ${id}. It waits for an editor.` : `Published at ${url}`,
    ...duplicates.map((one) => `Likely duplicate: ${one.id} (${one.title})`),
  ];
  if (json) printJson(reply);
  else print(lines.join("\n"));
  return 0;
}
