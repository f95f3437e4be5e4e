import { randomUUID } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { routePath } from "hono/route";
import { Refusal } from "../../model/errors.ts";
import type { AppEnv, Instance } from "../context.ts";
import { sendError } from "../errors.ts";

const MOST_IN_FLIGHT = 512;
/**
 * They come at all hours, so they do not wake a node. Nor are they shed: a busy node must not be restarted as a dead
 * one, or go dark when its figures matter most.
 */
const PROBES = ["/healthz", "/metrics"];

/** Names, counts and logs each request, and sheds those past what the node can hold. */
export function observe(instance: Instance): MiddlewareHandler<AppEnv> {
  let inFlight = 0;
  return async (c, next) => {
    const started = performance.now();
    const requestId = randomUUID();
    c.set("instance", instance);
    c.set("requestId", requestId);
    if (!PROBES.includes(c.req.path)) instance.services.activity.note();
    inFlight += 1;
    try {
      if (inFlight <= MOST_IN_FLIGHT || PROBES.includes(c.req.path)) await next();
      else c.res = sendError(new Refusal("overloaded", "The node has too many requests in flight."), c);
    } finally {
      inFlight -= 1;
    }
    const ms = performance.now() - started;
    // The pattern and not the address, which can hold lookup text.
    const route = routePath(c, -1);
    const { status } = c.res;
    instance.metrics.requests.add(route, status, ms / 1000);
    instance.log.info({ request_id: requestId, method: c.req.method, route, status, ms: Math.round(ms) }, "request");
  };
}
