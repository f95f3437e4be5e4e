import { z } from "zod";
import { strictObject } from "../model/fields.ts";
import { ImportEntry, ImportResult } from "../model/import/import-result.ts";
import { LIMITS } from "../model/limits.ts";
import { RecordInput } from "../model/records/input.ts";
import { Summary } from "../model/review/proposal.ts";
import { Flag, NDJSON, tagged, WriteQuery } from "./operation.ts";

const ImportQuery = WriteQuery.extend({
  dry_run: Flag.describe("Report what would happen, and change nothing."),
  force: Flag.describe("Replace revisions that others made after the one that a record names."),
  summary: Summary.optional().describe("Why, for the history."),
});

const shared = { method: "post", role: "editor", query: ImportQuery, reply: ImportResult, idempotent: true } as const;

export const IMPORT_OPERATIONS = tagged("Import", {
  importRecords: {
    ...shared,
    path: "/api/v1/import",
    summary: "Import a file of records. Those that are refused are listed in the reply",
    body: z.union([RecordInput, z.array(RecordInput)]),
    fileTypes: [NDJSON, "text/markdown"],
  },
  importBatch: {
    ...shared,
    path: "/api/v1/import/batch",
    summary: "Import, in one transaction, records that the caller has read from its files",
    body: strictObject({ entries: z.array(ImportEntry).max(LIMITS.importBatchEntries) }),
  },
});
