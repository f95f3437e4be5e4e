import { Refusal } from "../model/errors.ts";
import { ByteWindow, MORE, type More } from "./byte-window.ts";
import { jsonEntries } from "./json/read.ts";
import { markdownEntries } from "./markdown/read.ts";
import { emptyFile } from "./syntax-fault.ts";

/** A value with the line where it starts, or a refusal with the line of the fault. */
export type Entry = { line: number; value: unknown } | { line: number; id: string | null; refusal: Refusal };

/** "json" reads one value, an array of records and NDJSON alike. */
export type FileFormat = "json" | "markdown";

export function formatOfName(name: string): FileFormat | undefined {
  if (/\.(?:json|ndjson|jsonl)$/i.test(name)) return "json";
  return /\.(?:md|markdown)$/i.test(name) ? "markdown" : undefined;
}

function* entriesOf(input: ByteWindow, format: FileFormat | undefined): Generator<Entry | More> {
  yield MORE;
  if (/^(?:\xff\xfe|\xfe\xff|[^\0]\0[^\0]\0|\0[^\0]\0[^\0])/.test(input.bytes.toString("latin1", 0, 4))) {
    yield { line: 1, id: null, refusal: new Refusal("invalid_encoding", "The file is UTF-16. Save it as UTF-8.") };
    return;
  }
  yield* input.skipSpace();
  const looksLikeMarkdown = /^(?:---|<!--|# )/.test(input.bytes.toString("latin1", input.at, input.at + 4));
  if (input.byte === undefined) yield { id: null, ...emptyFile() };
  else if (format ? format === "markdown" : looksLikeMarkdown) yield* markdownEntries(input);
  else yield* jsonEntries(input);
}

/** Streams a file's records in flat memory. With no format, the first text decides. JSON values are not validated. */
export async function* readEntries(bytes: AsyncIterable<Uint8Array>, format?: FileFormat): AsyncGenerator<Entry> {
  const source = bytes[Symbol.asyncIterator]();
  const input = new ByteWindow();
  try {
    for (const entry of entriesOf(input, format)) {
      if (entry === MORE) await input.refill(source);
      else yield entry;
    }
  } finally {
    await source.return?.();
  }
}
