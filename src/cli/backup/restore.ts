import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { apiPath, request } from "../../client/api.ts";
import type { Config } from "../../config.ts";
import { SetupError } from "../../model/errors.ts";
import { withApi } from "../connection/open.ts";
import { unreadable } from "../import/files.ts";
import { type ExitCode, plural, print } from "../output.ts";

export async function restoreCommand(config: Config, file: string): Promise<ExitCode> {
  const found =
    file === "-"
      ? undefined
      : await stat(file).catch((error) => Promise.reject(new SetupError(`${file}: ${unreadable(error).message}`)));
  if (found?.isDirectory()) throw new SetupError(`${file} is a folder: name the file that casebook export wrote.`);
  // Opened at each attempt, as a request is sent again when the embedded store changes hands.
  const body = {
    [Symbol.asyncIterator]: () => (file === "-" ? process.stdin : createReadStream(file))[Symbol.asyncIterator](),
  };
  const init = { method: "POST", headers: { "content-type": "application/x-ndjson" }, body, duplex: "half" } as const;
  const { rows } = await withApi(
    config,
    async (api) => (await (await request(api, apiPath`restore`, init)).json()) as { rows: number },
  );
  print(`Restored ${plural(rows, "row")}.`);
  return 0;
}
