import { setTimeout as sleep } from "node:timers/promises";
import { watchChanges } from "../../actions/background/watch-changes.ts";
import type { Instance } from "../context.ts";

const POLL_MS = 200;
const TRUST_MS = 1000;

/**
 * Evicts what other nodes have changed, until the returned function is called. It polls, because LISTEN works
 * neither through pgbouncer nor on a replica. When polls fail, trust in the cache runs out by itself.
 */
export function followChanges({ services, cache, log }: Instance): () => void {
  const stop = new AbortController();
  const poll = watchChanges(services);
  const run = async (): Promise<void> => {
    let reachable = true;
    while (!stop.signal.aborted) {
      const started = performance.now();
      const touched = await poll().catch(() => undefined);
      if (touched) {
        cache.evict(touched);
        cache.trustUntil(started + TRUST_MS);
      }
      if (reachable !== Boolean(touched) && !stop.signal.aborted)
        log.warn(touched ? "database is back" : "database is away");
      reachable = Boolean(touched);
      await sleep(POLL_MS, undefined, { ref: false });
    }
  };
  void run();
  return () => stop.abort();
}
