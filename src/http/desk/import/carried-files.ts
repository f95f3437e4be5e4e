import { isUtf8 } from "node:buffer";
import { hash } from "node:crypto";
import { promisify } from "node:util";
import { deflate, inflate } from "node:zlib";
import { decodeText } from "../../../formats/text.ts";
import { Refusal } from "../../../model/errors.ts";
import { describeBytes, LIMITS } from "../../../model/limits.ts";
import type { CarriedFile } from "../../../pages/desk/import/import-page.tsx";
import type { Form } from "../form.ts";

// No node keeps an upload, so between the dry run and publishing the files travel in the form.

type File = Form["files"][number];

const MOST_FILES = 1000;
const EDITABLE = { files: 50, bytes: 100 * 1024 };

const tooLarge = (): Refusal =>
  new Refusal("too_large", `The files are past the limit of ${describeBytes(LIMITS.importRequestBytes)}.`);

/**
 * Small files go as text that can be corrected, those in `wanted` before the others. One that a text box would change
 * goes packed, like a large one.
 */
export function carry(files: File[], wanted: Set<string> = new Set()): Promise<CarriedFile[]> {
  const small = files.filter(({ bytes }) => bytes.length <= EDITABLE.bytes && isUtf8(bytes) && !bytes.includes(0));
  const chosen = small.length <= EDITABLE.files ? small : small.filter(({ name }) => wanted.has(name));
  const editable = new Set(chosen.slice(0, EDITABLE.files));
  return Promise.all(
    files.map(async (file) =>
      editable.has(file)
        ? { name: file.name, text: decodeText(file.bytes) }
        : { name: file.name, packed: (await promisify(deflate)(file.bytes)).toString("base64url") },
    ),
  );
}

async function unpack(packed: string, most: number): Promise<Uint8Array> {
  try {
    return await promisify(inflate)(Buffer.from(packed, "base64url"), { maxOutputLength: Math.max(most, 1) });
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge();
    throw new Refusal("invalid_input", "A file arrived broken. Upload it again.");
  }
}

/** The files that the form carries and does not remove, then those just chosen. A chosen one replaces its namesake. */
export async function filesIn({ fields, files: chosen }: Pick<Form, "fields" | "files">): Promise<File[]> {
  const carried: File[] = [];
  const replaced = new Set(chosen.map(({ name }) => name));
  let left = chosen.reduce((rest, { bytes }) => rest - bytes.length, LIMITS.importRequestBytes);
  for (let index = 0; `name-${index}` in fields; index += 1) {
    const { [`name-${index}`]: name = "", [`packed-${index}`]: packed, [`text-${index}`]: text = "" } = fields;
    if (fields[`remove-${index}`] === "yes" || replaced.has(name)) continue;
    const bytes = packed === undefined ? Buffer.from(text) : await unpack(packed, left);
    left -= bytes.length;
    carried.push({ name, bytes });
  }
  const files = [...carried, ...chosen];
  if (left < 0) throw tooLarge();
  if (files.length === 0) throw new Refusal("invalid_input", "Choose at least one file.");
  if (files.length > MOST_FILES) throw new Refusal("too_large", `The limit is ${MOST_FILES} files at once.`);
  return files;
}

/** A file's text as a text box has it: without a byte-order mark, and with LF at each line's end. */
export function textBoxValue({ bytes }: File): string {
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
}

/** The same for the same content, before and after a trip through a text box. */
export function contentOf(files: File[]): string[] {
  return files.map((file) => hash("sha256", textBoxValue(file)));
}
