import pLimit from "p-limit";
import type { Config } from "../../config.ts";
import { rebuildOutdatedIndex } from "../derived/rebuild.ts";
import { isReadOnly, migrate } from "./migrate.ts";
import type { Engine, Store } from "./sql.ts";

const WRITE_CONNECTIONS = 2;

async function storeOn(engine: Engine): Promise<Store> {
  try {
    await migrate(engine.db);
    if (!(await isReadOnly(engine.db))) await rebuildOutdatedIndex(engine.db);
    return { ...engine, writers: pLimit(WRITE_CONNECTIONS) };
  } catch (error) {
    await engine.close();
    throw error;
  }
}

/** For the embedded store, the caller must hold the folder's lock. */
export async function openStore({ databaseUrl, poolSize, dataDir }: Config): Promise<Store> {
  const engine = databaseUrl
    ? (await import("./postgres.ts")).openPostgres(databaseUrl, poolSize)
    : (await import("./embedded.ts")).openEmbedded(dataDir);
  return storeOn(await engine);
}
