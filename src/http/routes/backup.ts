import { Readable } from "node:stream";
import { exportStore } from "../../actions/backup/export-store.ts";
import { restoreStore } from "../../actions/backup/restore-store.ts";
import { NDJSON } from "../../api/operation.ts";
import { OPERATIONS } from "../../api/operations.ts";
import type { App } from "../context.ts";
import { actorOfRequest, queryOf } from "../request/input.ts";
import { json, respond } from "../respond.ts";
import { addRoute } from "./define-route.ts";

export function backupRoutes(app: App): void {
  addRoute(app, OPERATIONS.exportStore, async (c) => {
    const query = queryOf(c, OPERATIONS.exportStore.query);
    const { bytes, stream } = await exportStore(c.var.instance.services, Boolean(query.public));
    return respond(c, 200, NDJSON, Readable.toWeb(stream), { "content-length": String(bytes) });
  });
  addRoute(app, OPERATIONS.restoreStore, async (c) =>
    json(c, await restoreStore(c.var.instance.services, actorOfRequest(c), c.env.incoming ?? c.req.raw.body ?? [])),
  );
}
