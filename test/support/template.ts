import { hash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { packageFile } from "../../src/package-files.ts";

const migrations = readdirSync(packageFile("db/migrations")).filter((name) => name.endsWith(".sql"));
const sources = ["package-lock.json", ...migrations.map((name) => `db/migrations/${name}`)];
const key = hash("sha1", sources.map((path) => readFileSync(packageFile(path))).join()).slice(0, 12);
const cache = packageFile("node_modules/.cache/casebook");

/** An empty embedded store. Copying it takes a fraction of the time that making one does. */
export const TEMPLATE = join(cache, key);

export async function setup() {
  if (existsSync(TEMPLATE)) return;
  const { openEmbedded } = await import("../../src/store/engine/embedded.ts");
  const { migrate } = await import("../../src/store/engine/migrate.ts");
  mkdirSync(cache, { recursive: true });
  const folder = mkdtempSync(join(cache, "new-"));
  const engine = await openEmbedded(folder);
  await migrate(engine.db);
  await engine.close();
  if (existsSync(TEMPLATE)) rmSync(folder, { recursive: true });
  else renameSync(folder, TEMPLATE);
}
