import { parentPort, workerData } from "node:worker_threads";
import { type Config, readConfig } from "../../config.ts";
import { SetupError } from "../../model/errors.ts";
import type { LookupInput } from "../../model/lookup/lookup.ts";
import type { Variables } from "../../user-settings.ts";
import { hasEmbeddedStore } from "../connection/embedded.ts";
import { withClient } from "../connection/open.ts";

const { variables, input }: { variables: Variables; input: LookupInput } = workerData;
const config: Config = { ...readConfig(variables), waitsForRebuild: false, databaseMustBe: "a store" };
if (!config.databaseUrl && !hasEmbeddedStore(config)) {
  throw new SetupError(`There is no store in ${config.dataDir}: run casebook login, or set CASEBOOK_URL.`);
}
parentPort?.postMessage(await withClient(config, (client) => client.lookup(input)));
