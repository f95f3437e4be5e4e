import { Counter, Histogram, Registry } from "prom-client";
import { expect, test } from "vitest";
import { RequestCounts } from "../../../src/http/server/request-counts.ts";

const REQUESTS = [
  ["/problems/:file", 200, 0.0004],
  ["/problems/:file", 200, 0.001],
  ["/problems/:file", 404, 0.03],
  ["/api/v1/lookup", 200, 0.2],
  ["/api/v1/lookup", 503, 61],
  ['/odd/:name{[^"]+\\.xml}', 200, 0],
] as const;

const linesOf = (text: string) => text.split("\n").filter(Boolean);

test("the counts read as prom-client's own would", async () => {
  const registry = new Registry();
  const registers = [registry];
  const total = new Counter({
    name: "casebook_requests_total",
    help: "Requests answered.",
    labelNames: ["route", "status"],
    registers,
  });
  const duration = new Histogram({
    name: "casebook_request_duration_seconds",
    help: "Time to answer.",
    labelNames: ["route"],
    buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10],
    registers,
  });
  const counts = new RequestCounts();
  for (const [route, status, seconds] of REQUESTS) {
    counts.add(route, status, seconds);
    total.inc({ route, status });
    duration.observe({ route }, seconds);
  }
  expect(linesOf(counts.text())).toEqual(linesOf(await registry.metrics()));
});
