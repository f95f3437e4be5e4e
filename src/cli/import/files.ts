import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { type Entry, formatOfName, readEntries } from "../../formats/entries.ts";
import { Refusal } from "../../model/errors.ts";

/** What a folder under git holds beside its records. */
const NOT_RECORDS = /^(\..*|node_modules|(readme|license|contributing|changelog)\.md)$/i;

export interface InputFile {
  /** `-` is stdin. */
  file: string;
  bytes: number;
  /** Why it cannot be read. */
  refusal?: Refusal;
}

export function unreadable(error: unknown): Refusal {
  const { code } = error as NodeJS.ErrnoException;
  if (!code) throw error;
  return new Refusal(
    "not_found",
    code === "ENOENT" ? "There is no such file or folder." : `It cannot be read (${code}).`,
  );
}

async function filesIn(folder: string): Promise<InputFile[]> {
  const sources: InputFile[] = [];
  const entries = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !NOT_RECORDS.test(name));
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const file = join(folder, entry.name);
    if (entry.isDirectory()) sources.push(...(await filesIn(file)));
    else if (formatOfName(entry.name)) sources.push(...(await findFiles(file)));
  }
  return sources;
}

/** A file, whatever its name, or the record files of a folder and those below it, in order. */
export async function findFiles(path: string): Promise<InputFile[]> {
  if (path === "-") return [{ file: path, bytes: 0 }];
  try {
    const found = await stat(path);
    if (!found.isDirectory()) return [{ file: path, bytes: found.size }];
    const files = await filesIn(path);
    const refusal = new Refusal("not_found", "The folder holds no .json, .ndjson, .jsonl or .md file.");
    return files.length > 0 ? files : [{ file: path, bytes: 0, refusal }];
  } catch (error) {
    return [{ file: path, bytes: 0, refusal: unreadable(error) }];
  }
}

export async function* entriesOfFile(
  { file, refusal }: InputFile,
  onBytes: (count: number) => void,
): AsyncGenerator<Entry> {
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
      onBytes(chunk.length);
      yield chunk;
    }
  }
  try {
    yield* refusal ? [{ line: 0, id: null, refusal }] : readEntries(counted(), formatOfName(file));
  } catch (error) {
    yield { line: 0, id: null, refusal: unreadable(error) };
  }
}
