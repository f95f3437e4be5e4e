import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { formatOfName, readEntries } from "../../formats/entries.ts";
import type { Entry } from "../../formats/entry.ts";
import { Refusal } from "../../model/errors.ts";

/** Which files of a folder a command reads. */
export interface FolderFilter {
  takes(name: string): boolean;
  /** A folder inside it to leave out. */
  without?: string;
  ifNone: string;
}

const RECORDS: FolderFilter = {
  takes: (name) => formatOfName(name) !== undefined && !/^(readme|license|contributing|changelog)\.md$/i.test(name),
  ifNone: "The folder holds no .json, .ndjson, .jsonl or .md file. For pages and tickets, use `casebook draft`.",
};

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

async function filesIn(folder: string, filter: FolderFilter): Promise<InputFile[]> {
  const sources: InputFile[] = [];
  const entries = (await readdir(folder, { withFileTypes: true })).filter(
    ({ name }) => !/^(\.|node_modules$)/.test(name),
  );
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const file = join(folder, entry.name);
    if (filter.without && resolve(file) === resolve(filter.without)) continue;
    if (entry.isDirectory()) sources.push(...(await filesIn(file, filter)));
    else if (filter.takes(entry.name)) sources.push(...(await findFiles(file, filter)));
  }
  return sources;
}

/** A file, whatever its name, or the files of a folder and those below it, in order. */
export async function findFiles(path: string, filter = RECORDS): Promise<InputFile[]> {
  if (path === "-") return [{ file: path, bytes: 0 }];
  try {
    const found = await stat(path);
    if (!found.isDirectory()) return [{ file: path, bytes: found.size }];
    const files = await filesIn(path, filter);
    const refusal = new Refusal("not_found", filter.ifNone);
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
