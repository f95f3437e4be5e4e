import { createReadStream } from "node:fs";
import type { Config } from "../../config.ts";
import { draftFromReport } from "../../formats/bug-report/draft.ts";
import { recordInputMarkdown } from "../../formats/markdown/write.ts";
import { decodeText } from "../../formats/text.ts";
import { Refusal, SetupError } from "../../model/errors.ts";
import { describeBytes, LIMITS } from "../../model/limits.ts";
import { signaturesOf } from "../../model/records/content.ts";
import { withClient } from "../connection/open.ts";
import { type ExitCode, print, printJson, printToStderr } from "../output.ts";
import { unreadable } from "./files.ts";

async function readReport(file: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
      size += chunk.length;
      if (size > LIMITS.recordBytes) break;
      chunks.push(chunk);
    }
  } catch (error) {
    throw unreadable(error);
  }
  if (size > LIMITS.recordBytes)
    throw new Refusal("too_large", `It is past the limit of ${describeBytes(LIMITS.recordBytes)}.`);
  return decodeText(Buffer.concat(chunks));
}

/** The notes for the editor go to stderr, and also into the Markdown as comments, which import ignores. */
export async function draftCommand(config: Config, file: string, options: { json?: boolean }): Promise<ExitCode> {
  const { record, missing } = await readReport(file)
    .then(draftFromReport)
    .catch((error: unknown) =>
      Promise.reject(error instanceof Refusal ? new SetupError(`${file}: ${error.message}`) : error),
    );
  const query = { title: record.title ?? "", signatures: signaturesOf(record.data ?? {}) };
  const duplicates = await withClient(config, (client) => client.findDuplicates(query)).then(
    (reply) => reply.duplicates.map(({ id, title }) => `Likely duplicate: ${id} (${title})`),
    (error: Error) => [`Duplicates were not looked for. ${error.message}`],
  );
  const notes = [...duplicates, ...missing];
  if (options.json) printJson(record);
  else print(recordInputMarkdown(record, notes));
  if (options.json || !process.stdout.isTTY) for (const note of notes) printToStderr(note);
  return 0;
}
