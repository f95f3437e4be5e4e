import { Readable } from "node:stream";
import { type FileFormat, readEntries } from "../../src/formats/entries.ts";
import type { Entry } from "../../src/formats/entry.ts";

export async function read(input: string | Buffer, format?: FileFormat, chunkSize = 65_536): Promise<Entry[]> {
  const bytes = Buffer.from(input);
  const count = Math.ceil(bytes.length / chunkSize);
  const chunks = Array.from({ length: count }, (_, at) => bytes.subarray(at * chunkSize, (at + 1) * chunkSize));
  const entries: Entry[] = [];
  for await (const entry of readEntries(Readable.from(chunks), format)) entries.push(entry);
  return entries;
}

/** Each entry as its record's id, or as "line: code". */
export const outline = (entries: Entry[]) =>
  entries.map((entry) =>
    "value" in entry ? (entry.value as { id: string })?.id : `${entry.line}: ${entry.refusal.code}`,
  );

export const values = (entries: Entry[]) =>
  entries.map((entry) => ("value" in entry ? entry.value : entry.refusal.message));

export const messages = (entries: Entry[]) =>
  entries.flatMap((entry) => ("refusal" in entry ? entry.refusal.message : []));
