import { Counter, Gauge, Histogram, Registry } from "prom-client";
import type { Rebuild } from "../../actions/background/rebuild.ts";
import { PART_NAMES } from "../../actions/background/rebuild.ts";
import type { Services } from "../../actions/services.ts";
import type { ResponseCache } from "./cache.ts";

export interface Metrics {
  registry: Registry;
  /** `route` is a pattern of the router, never a path, so the labels are a fixed set. */
  request(route: string, status: number, seconds: number): void;
  verdict(verdict: string): void;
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

  const requests = new Counter({ ...named("requests_total", "Requests answered."), labelNames: ["route", "status"] });
  const latency = new Histogram({
    ...named("request_duration_seconds", "Time to answer."),
    labelNames: ["route"],
    buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10],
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

  return {
    registry,
    request(route, status, seconds) {
      requests.inc({ route, status });
      latency.observe({ route }, seconds);
    },
    verdict: (verdict) => verdicts.inc({ verdict }),
  };
}
