import { OpenAPIHono } from "@hono/zod-openapi";
import { Refusal } from "../model/errors.ts";
import type { App, AppEnv, Ctx, Instance } from "./context.ts";
import { deskRoutes } from "./desk/routes.ts";
import { RefusalWithHeaders, sendError } from "./errors.ts";
import { admit } from "./middleware/admit.ts";
import { budgetBodies } from "./middleware/budget-bodies.ts";
import { observe } from "./middleware/observe.ts";
import { redirect, respond, TYPES } from "./respond.ts";
import { accessRoutes } from "./routes/access.ts";
import { backupRoutes } from "./routes/backup.ts";
import { discoveryRoutes } from "./routes/discovery.ts";
import { evidenceRoutes } from "./routes/evidence.ts";
import { healthRoutes } from "./routes/health.ts";
import { historyRoutes } from "./routes/history.ts";
import { importRoutes } from "./routes/import.ts";
import { insightRoutes } from "./routes/insights.ts";
import { lookupRoutes } from "./routes/lookup.ts";
import { mcpRoute } from "./routes/mcp.ts";
import { oauthRoutes } from "./routes/oauth.ts";
import { pageRoutes } from "./routes/pages.ts";
import { recordFormatRoutes } from "./routes/record-formats.ts";
import { recordRoutes } from "./routes/records.ts";
import { repositoryRoutes } from "./routes/repository.ts";
import { reviewRoutes } from "./routes/review.ts";
import { shareRoutes } from "./routes/share.ts";

const ROUTES = [
  lookupRoutes,
  shareRoutes,
  repositoryRoutes,
  recordRoutes,
  recordFormatRoutes,
  historyRoutes,
  evidenceRoutes,
  reviewRoutes,
  insightRoutes,
  accessRoutes,
  importRoutes,
  backupRoutes,
  mcpRoute,
  oauthRoutes,
  pageRoutes,
  deskRoutes,
  discoveryRoutes,
  healthRoutes,
];

const PREFLIGHT = {
  "access-control-allow-methods": "GET, HEAD, POST",
  // The wildcard does not cover Authorization. MCP has headers named after a tool's parameters, which no list can hold.
  "access-control-allow-headers":
    "Authorization, Content-Type, Idempotency-Key, If-None-Match, Mcp-Protocol-Version, Mcp-Session-Id, *",
  "access-control-max-age": "86400",
};

/** What stands at every path is middleware. */
const isServed = (app: App, method: string, path: string): boolean =>
  app.router.match(method, path)[0].some(([[, route]]) => route.method === method && route.path !== "/*");

/** People type a slash at the end of a page's address, and some programs add one. */
function withoutTrailingSlash(app: App, c: Ctx): Response | undefined {
  const { pathname, search } = new URL(c.req.url);
  const path = pathname.slice(0, -1);
  const reads = c.req.method === "GET" || c.req.method === "HEAD";
  const isPage = pathname.endsWith("/") && !path.startsWith("/api/") && isServed(app, "GET", path);
  return reads && isPage ? redirect(c, 301, path + search) : undefined;
}

function unrouted(app: App, c: Ctx): Refusal {
  const methods = ["GET", "POST"].filter((method) => isServed(app, method, c.req.path));
  const allowed = methods.join(", ").replace("GET", "GET, HEAD");
  if (!allowed) return new Refusal("not_found", "There is nothing at this address.");
  return new RefusalWithHeaders("method_not_allowed", `This address takes ${allowed}.`, { allow: allowed });
}

/** Without an instance the app can only describe itself. */
export function createApp(instance?: Instance): App {
  const app = new OpenAPIHono<AppEnv>();
  if (instance) {
    app.use(observe(instance));
    app.options("*", (c) => respond(c, 204, TYPES.text, null, PREFLIGHT));
    app.use(admit(instance.services));
    app.post("*", budgetBodies());
  }
  for (const addRoutes of ROUTES) addRoutes(app);
  app.notFound((c) => withoutTrailingSlash(app, c) ?? sendError(unrouted(app, c), c));
  app.onError(sendError);
  return app;
}
