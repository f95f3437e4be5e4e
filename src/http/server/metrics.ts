import { Counter, Gauge, Registry } from "prom-client";
import type { Rebuild } from "../../actions/background/rebuild.ts";
import { PART_NAMES } from "../../actions/background/rebuild.ts";
import type { Services } from "../../actions/services.ts";
import type { ResponseCache } from "./cache.ts";
import { RequestCounts } from "./request-counts.ts";

export const METRICS_TYPE: string = Registry.PROMETHEUS_CONTENT_TYPE;

export interface Metrics {
  requests: RequestCounts;
  verdict(verdict: string): void;
  text(): Promise<string>;
}

export function createMetrics({ store }: Services, cache: ResponseCache, rebuild: Rebuild): Metrics {
  const registry = new Registry();
  const named = (name: string, help: string): { name: string; help: string; registers: Registry[] } => ({
    name: `casebook_${name}`,
    help,
    registers: [registry],
  });
  const gauge = (name: string, help: string, read: () => number): Gauge =>
    new Gauge({
      ...named(name, help),
      collect() {
        this.set(read());
      },
    });

  const verdicts = new Counter({ ...named("lookups_total", "Lookups by verdict."), labelNames: ["verdict"] });
  new Counter({
    ...named("cache_reads_total", "Reads of the reply cache."),
    labelNames: ["result"],
    collect() {
      this.reset();
      this.inc({ result: "hit" }, cache.counts.hits);
      this.inc({ result: "miss" }, cache.counts.misses);
    },
  });
  new Gauge({
    ...named("rebuild_remaining_records", "Records whose derived rows are still to be rebuilt."),
    labelNames: ["part"],
    collect() {
      for (const part of PART_NAMES) this.set({ part }, 0);
      for (const { part, remaining } of rebuild.progress()) this.set({ part }, remaining);
    },
  });
  gauge("cache_bytes", "Size of the reply cache.", () => cache.bytes);
  gauge("pool_connections", "Open database connections.", () => store.pool().connections);
  gauge("pool_waiting_queries", "Queries that wait for a connection.", () => store.pool().waiting);
  gauge("pool_waiting_writes", "Writes that wait for their turn.", () => store.writers.pendingCount);
  gauge("resident_memory_bytes", "Memory of this process.", () => process.memoryUsage.rss());

  const requests = new RequestCounts();
  return {
    requests,
    verdict: (verdict) => verdicts.inc({ verdict }),
    text: async () => requests.text() + (await registry.metrics()),
  };
}
