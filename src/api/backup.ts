import { z } from "zod";
import { Flag, NDJSON, tagged } from "./operation.ts";

export const BACKUP_OPERATIONS = tagged("Backup", {
  exportStore: {
    method: "get",
    path: "/api/v1/export",
    summary: "The whole store",
    role: "admin",
    query: z.object({ public: Flag.describe("Leave out everything that is not public.") }),
    reply: NDJSON,
  },
  restoreStore: {
    method: "post",
    path: "/api/v1/restore",
    summary: "Fill an empty store from an export. Only for `casebook restore`, with direct access to the store",
    role: "admin",
    fileTypes: [NDJSON],
    reply: z.object({ rows: z.int() }),
  },
});
