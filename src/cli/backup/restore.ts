import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import type { Config } from "../../config.ts";
import { SetupError } from "../../model/errors.ts";
import { withClient } from "../connection/open.ts";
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
  const { rows } = await withClient(config, (client) =>
    client.restoreStore(body, { contentType: "application/x-ndjson" }),
  );
  print(`Restored ${plural(rows, "row")}.`);
  return 0;
}
