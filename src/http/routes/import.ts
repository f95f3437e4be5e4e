import type { Upload } from "../../actions/import/import-records.ts";
import { importBatch, importRecords } from "../../actions/import/import-records.ts";
import { NDJSON } from "../../api/operation.ts";
import { OPERATIONS } from "../../api/operations.ts";
import type { FileFormat } from "../../formats/entries.ts";
import { decodeText } from "../../formats/text.ts";
import { hasRole } from "../../model/access/access.ts";
import type { ImportEntry } from "../../model/import/import-result.ts";
import { LIMITS } from "../../model/limits.ts";
import { validateShape } from "../../model/validate.ts";
import type { App, Ctx } from "../context.ts";
import { actorOfRequest, callerOf, mediaType, parseJson, queryOf, readBytes, unsupported } from "../request/input.ts";
import { addRoute, sendWriteResponse } from "./define-route.ts";

/** For text/plain, the text decides. */
const FORMATS = new Map<string, FileFormat | undefined>([
  ["application/json", "json"],
  [NDJSON, "json"],
  ["application/ndjson", "json"],
  ["application/jsonl", "json"],
  ["text/markdown", "markdown"],
  ["text/plain", undefined],
]);

/** One who may not import is refused by the action, with a receipt, and the body is not worth reading. */
const mayImport = (c: Ctx): boolean => hasRole(actorOfRequest(c), OPERATIONS.importRecords.role);

async function uploadOf(c: Ctx): Promise<Upload> {
  const type = mediaType(c);
  if (!FORMATS.has(type)) throw unsupported("application/json", NDJSON, "text/markdown");
  return { name: "request", bytes: await readBytes(c, LIMITS.importRequestBytes), format: FORMATS.get(type) };
}

/** Only the envelope is checked here, so that a bad record is refused alone. */
async function batchOf(c: Ctx): Promise<ImportEntry[]> {
  const body = parseJson(decodeText(await readBytes(c, LIMITS.importBatchBytes)));
  return validateShape(OPERATIONS.importBatch.body, body).entries;
}

export function importRoutes(app: App): void {
  addRoute(app, OPERATIONS.importRecords, async (c) => {
    const query = queryOf(c, OPERATIONS.importRecords.query);
    const uploads = mayImport(c) ? [await uploadOf(c)] : [];
    return sendWriteResponse(c, await importRecords(c.var.instance.services, callerOf(c, query), uploads, query));
  });
  addRoute(app, OPERATIONS.importBatch, async (c) => {
    const query = queryOf(c, OPERATIONS.importBatch.query);
    const entries = mayImport(c) ? await batchOf(c) : [];
    return sendWriteResponse(c, await importBatch(c.var.instance.services, callerOf(c, query), entries, query));
  });
}
