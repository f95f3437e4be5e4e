import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { LOCAL } from "../../model/access/access.ts";
import { emptyImportResult, type ImportResult } from "../../model/import/import-result.ts";
import { packageFile } from "../../package-files.ts";
import { isReadOnly } from "../../store/engine/migrate.ts";
import type { Services } from "../services.ts";
import { importRecords } from "./import-records.ts";

/** Adds the records of content/ that the store has never held. A replica gets them from its primary. */
export async function addStarter(services: Services): Promise<ImportResult> {
  if (await isReadOnly(services.store.db)) return emptyImportResult();
  const folder = packageFile("content");
  const names = (await readdir(folder, { recursive: true })).filter((name) => name.endsWith(".md")).sort();
  const uploads = await Promise.all(names.map(async (name) => ({ name, bytes: await readFile(join(folder, name)) })));
  const options = { summary: "Starter content", onlyNew: true };
  return (await importRecords(services, { actor: LOCAL, requestId: "starter" }, uploads, options)).reply;
}
