import { Readable } from "node:stream";
import { z } from "zod";
import { exportStore } from "../../actions/backup/export-store.ts";
import { restoreStore } from "../../actions/backup/restore-store.ts";
import { importRecords } from "../../actions/import/import-records.ts";
import type { FileFormat } from "../../formats/entries.ts";
import { hasRole, requireRole } from "../../model/access/access.ts";
import { ImportResult } from "../../model/import/import-result.ts";
import { LIMITS } from "../../model/limits.ts";
import { RecordInput } from "../../model/records/input.ts";
import { Summary } from "../../model/review/proposal.ts";
import type { App, Ctx } from "../context.ts";
import { callerOf, mediaType, queryOf, readBytes, unsupported } from "../request/input.ts";
import { json, respond } from "../respond.ts";
import { addRoute, asJson, Flag, sendAnswer, WriteQuery } from "./define-route.ts";

const NDJSON = "application/x-ndjson";
const tag = "Import and export";

/** For text/plain, the text decides. */
const FORMATS = new Map<string, FileFormat | undefined>([
  ["application/json", "json"],
  [NDJSON, "json"],
  ["application/ndjson", "json"],
  ["application/jsonl", "json"],
  ["text/markdown", "markdown"],
  ["text/plain", undefined],
]);

const ImportQuery = WriteQuery.extend({
  dry_run: Flag.describe("Report what would happen, and change nothing."),
  force: Flag.describe("Replace revisions that others made after the one that a record names."),
  summary: Summary.optional().describe("Why, for the history."),
});

async function importBody(c: Ctx): Promise<Response> {
  const actor = requireRole(c.var.actor, "contributor");
  const query = queryOf(c, ImportQuery);
  const type = mediaType(c);
  // One who may not import is refused by the action, with a receipt, and the body is not worth reading.
  const mayImport = hasRole(actor, "editor");
  if (mayImport && !FORMATS.has(type)) throw unsupported("application/json", NDJSON, "text/markdown");
  const uploads = mayImport
    ? [{ name: "request", bytes: await readBytes(c, LIMITS.importRequestBytes), format: FORMATS.get(type) }]
    : [];
  return sendAnswer(c, await importRecords(c.var.instance.services, callerOf(c, query), uploads, query));
}

export function transferRoutes(app: App): void {
  const body = {
    ...asJson(z.union([RecordInput, z.array(RecordInput)])),
    [NDJSON]: z.string(),
    "text/markdown": z.string(),
  };
  const imports = {
    path: "/api/v1/import",
    tag,
    summary: "Import records. Those that are refused are listed in the report",
  };
  addRoute(
    app,
    {
      ...imports,
      method: "post",
      role: "editor",
      query: ImportQuery,
      body,
      reply: asJson(ImportResult),
      idempotent: true,
    },
    importBody,
  );

  const file = { [NDJSON]: z.string() };
  const query = z.object({ public: Flag.describe("Leave out everything that is not public.") });
  addRoute(
    app,
    { method: "get", path: "/api/v1/export", tag, summary: "The whole store", role: "admin", query, reply: file },
    async (c) => {
      const { bytes, stream } = await exportStore(
        c.var.instance.services,
        c.var.actor,
        Boolean(queryOf(c, query).public),
      );
      return respond(c, 200, NDJSON, Readable.toWeb(stream), { "content-length": String(bytes) });
    },
  );

  const summary = "Fill an empty store from an export. Only for `casebook restore`, with direct access to the store";
  const reply = asJson(z.object({ rows: z.int() }));
  addRoute(
    app,
    { method: "post", path: "/api/v1/restore", tag, summary, role: "admin", body: file, reply },
    async (c) =>
      json(c, await restoreStore(c.var.instance.services, c.var.actor, c.env.incoming ?? c.req.raw.body ?? [])),
  );
}
