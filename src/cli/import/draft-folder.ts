import { hash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

/** A comment at the top of the front matter holds the checksum of the rest, and so tells whether it was edited. */
const CHECKSUM_LINE = /^# Drafted as (\w+)\. Once you edit this file, drafting again leaves it alone\.\n/m;

const checksumOf = (markdown: string): string => hash("sha256", markdown).slice(0, 12);

function isUnedited(saved: string): boolean {
  // Git may have changed the line ends.
  const text = saved.replaceAll("\r\n", "\n");
  return CHECKSUM_LINE.exec(text)?.[1] === checksumOf(text.replace(CHECKSUM_LINE, ""));
}

/** Writes a draft's Markdown as `ID.md`, unless someone has edited that file. */
export async function saveDraft(
  folder: string,
  id: string,
  markdown: string,
): Promise<{ path: string; isKept: boolean }> {
  const path = join(folder, `${id}.md`);
  const saved = await readFile(path, "utf8").catch((error: NodeJS.ErrnoException) =>
    error.code === "ENOENT" ? undefined : Promise.reject(error),
  );
  if (saved !== undefined && !isUnedited(saved)) return { path, isKept: true };
  const comment = `# Drafted as ${checksumOf(markdown)}. Once you edit this file, drafting again leaves it alone.\n`;
  const text = markdown.replace("---\n", `---\n${comment}`);
  if (text !== saved) await writeFile(path, text, { flag: saved === undefined ? "wx" : "w" });
  return { path, isKept: false };
}
