import { z } from "zod";

/** A record as it was read, not yet validated, with where it starts. */
export const ImportEntry = z.object({ file: z.string().max(4096), line: z.int().min(0), value: z.unknown() });
export type ImportEntry = z.infer<typeof ImportEntry>;

export const ImportNote = z
  .object({ file: z.string(), line: z.int(), id: z.string().nullable(), code: z.string(), detail: z.string() })
  .meta({ id: "ImportNote" });
export type ImportNote = z.infer<typeof ImportNote>;

export const ImportResult = z
  .object({
    created: z.int(),
    revised: z.int(),
    unchanged: z.int(),
    events: z.int().describe("Changes of status and relations, which make no revision."),
    rejected: z.array(ImportNote),
    warnings: z.array(ImportNote),
  })
  .meta({ id: "ImportReport", description: "Counts cover problems and solutions." });
export type ImportResult = z.infer<typeof ImportResult>;

export function emptyImportResult(): ImportResult {
  return { created: 0, revised: 0, unchanged: 0, events: 0, rejected: [], warnings: [] };
}

/** Puts notes in the order of `files`, and of the lines within each. */
export function sortByPosition(notes: ImportNote[], files: string[]): void {
  const order = new Map(files.map((file, index) => [file, index]));
  notes.sort((a, b) => (order.get(a.file) ?? 0) - (order.get(b.file) ?? 0) || a.line - b.line);
}

export function addResult(total: ImportResult, part: ImportResult): void {
  for (const key of ["created", "revised", "unchanged", "events"] as const) total[key] += part[key];
  for (const key of ["rejected", "warnings"] as const) for (const note of part[key]) total[key].push(note);
}
