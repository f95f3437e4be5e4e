import pLimit from "p-limit";
import type { Config } from "../../config.ts";
import { partsThatAre, queueOutdatedParts, readProgress } from "../derived/rebuild.ts";
import { transact } from "../write/journal.ts";
import { isReadOnly, migrate } from "./migrate.ts";
import type { Engine, Store } from "./sql.ts";

const WRITE_CONNECTIONS = 2;

async function storeOn(engine: Engine): Promise<Store> {
  try {
    await migrate(engine.db);
    const store = { ...engine, writers: pLimit(WRITE_CONNECTIONS) };
    const isOutdated = partsThatAre(await readProgress(engine.db), "newer").length > 0;
    if (isOutdated && !(await isReadOnly(engine.db)))
      await transact(
        store,
        () => new Date(),
        ({ tx }) => queueOutdatedParts(tx),
      );
    return store;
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
