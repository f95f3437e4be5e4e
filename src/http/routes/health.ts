import { z } from "zod";
import { assertReady } from "../../actions/background/watch-changes.ts";
import type { App } from "../context.ts";
import { json, respond } from "../respond.ts";
import { METRICS_TYPE } from "../server/metrics.ts";
import { addRoute } from "./define-route.ts";

export function healthRoutes(app: App): void {
  const shared = { method: "get", tag: "Operations", reply: z.object({ status: z.literal("ok") }) } as const;
  addRoute(app, { ...shared, path: "/healthz", summary: "The process is alive" }, (c) => json(c, { status: "ok" }));
  addRoute(app, { ...shared, path: "/readyz", summary: "The database is reachable and migrated" }, async (c) => {
    await assertReady(c.var.instance.services);
    return json(c, { status: "ok" });
  });
  addRoute(app, { ...shared, path: "/metrics", summary: "Metrics for Prometheus", reply: "text/plain" }, async (c) =>
    respond(c, 200, METRICS_TYPE, await c.var.instance.metrics.text()),
  );
}
