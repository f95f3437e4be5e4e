import type { Logger } from "pino";
import { scheduleVacuum } from "../../actions/background/schedule-vacuum.ts";
import { explainError } from "../../actions/explain-error.ts";
import type { Services } from "../../actions/services.ts";
import { createApp } from "../app.ts";
import type { App, Instance } from "../context.ts";
import { ResponseCache } from "./cache.ts";
import { followChanges } from "./follow-changes.ts";
import { createMetrics } from "./metrics.ts";

export interface RunningApp {
  app: App;
  services: Services;
  /** Also closes the store. */
  stop(): Promise<void>;
}

/** Wires an open store to the app. Only a server keeps a cache: a command reads each thing once. */
export async function start(
  parts: Omit<Services, "committed">,
  log: Logger,
  purpose: "server" | "command",
): Promise<RunningApp> {
  const { store, config, clock, origin } = parts;
  const cache = new ResponseCache(purpose === "server" ? config.cacheBytes : 0, clock);
  const tidy = await scheduleVacuum(store, (error) =>
    log.error({ fault: explainError(error).logged }, "upkeep failed"),
  );
  const committed = (touched: string[] | "all"): void => {
    cache.evict(touched);
    tidy.afterWrite();
  };
  const services = { ...parts, committed };
  const instance: Instance = {
    services,
    site: { origin, private: config.private },
    cache,
    metrics: createMetrics(services, cache),
    log,
  };
  // Every write to an embedded store passes through its one holder, so that cache misses nothing.
  if (store.kind === "embedded") cache.trustUntil(Number.POSITIVE_INFINITY);
  const unfollow = store.kind === "postgres" && purpose === "server" ? followChanges(instance) : undefined;
  return {
    app: createApp(instance),
    services,
    async stop() {
      unfollow?.();
      await tidy.stop();
      await store.close();
    },
  };
}
