import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../../config.ts";

/** Whether there is a store to open. Opening one where there is none would create it. */
export async function storeExists({ databaseUrl, dataDir }: Config): Promise<boolean> {
  if (!databaseUrl) return existsSync(join(dataDir, "pgdata"));
  const [{ openPostgres }, { appliedCount }] = await Promise.all([import("./postgres.ts"), import("./migrate.ts")]);
  const { db, close } = await openPostgres(databaseUrl, 1);
  return (await appliedCount(db).finally(close)) > 0;
}
