import { readdirSync, readFileSync } from "node:fs";
import { type DraftOptions, draftFile } from "../../src/formats/notes/draft-file.ts";
import type { Json } from "./http-client.ts";

const filesIn = (folder: URL) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder), "utf8")]));

export const REPORTS = filesIn(new URL("../fixtures/reports/", import.meta.url));
export const NOTES = filesIn(new URL("../fixtures/notes/", import.meta.url));

export const drafted = (content: unknown, name = "", options?: DraftOptions): Promise<Json> =>
  draftFile(name, Buffer.from(typeof content === "string" ? content : JSON.stringify(content)), options);

export const firstDraft = async (content: unknown, name?: string) => (await drafted(content, name)).drafts[0];

/** Each draft as its title, its errors and the titles of its solutions. */
export const digestOf = ({ drafts }: Json) =>
  drafts.map(({ record }: Json) => [
    record.title,
    record.data.pack.exact_signature ?? [],
    record.children.map(({ title }: Json) => title),
  ]);
