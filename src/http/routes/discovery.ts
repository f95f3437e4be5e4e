import { readFile } from "node:fs/promises";
import { z } from "zod";
import { recentProblems } from "../../actions/records/list-and-search.ts";
import { readSitemap } from "../../actions/records/sitemap.ts";
import { Refusal } from "../../model/errors.ts";
import { packageFile } from "../../package-files.ts";
import { ASSETS } from "../../pages/assets.ts";
import { llmsText, skillMarkdown } from "../../render/connect/agent-texts.ts";
import { atomFeed } from "../../render/discovery/feed.ts";
import { robotsText } from "../../render/discovery/sitemap.ts";
import type { App, Ctx } from "../context.ts";
import { represent } from "../representation.ts";
import { send, TYPES } from "../respond.ts";
import { addRoute } from "./define-route.ts";
import { openApiDocument } from "./openapi.ts";
import { cachedUntilAnyChange } from "./pages.ts";

const XML = "application/xml; charset=utf-8";
const ATOM = "application/atom+xml; charset=utf-8";
const FEED_ENTRIES = 50;

/** The build copies these two from swagger-ui-dist, so that /docs makes no outside request. */
const VENDOR = new Map([
  ["swagger-ui.css", "text/css; charset=utf-8"],
  ["swagger-ui-bundle.js", "text/javascript; charset=utf-8"],
]);

async function asset(c: Ctx, name: string): Promise<Response> {
  const own = Object.hasOwn(ASSETS, name) ? ASSETS[name] : undefined;
  if (own) return send(c, represent(own.type, own.body, { "cache-control": "public, max-age=31536000, immutable" }));
  const type = VENDOR.get(name);
  if (!type) throw new Refusal("not_found", "There is no such asset.");
  return send(
    c,
    represent(type, await readFile(packageFile(`dist/vendor/${name}`)), { "cache-control": "public, max-age=3600" }),
  );
}

export function discoveryRoutes(app: App): void {
  const add = (path: string, summary: string, type: string, text: (c: Ctx) => string | Promise<string>): void => {
    const reply = { [type.replace(/;.*/, "")]: z.unknown() };
    addRoute(app, { method: "get", path, tag: "Discovery", summary, reply }, (c) =>
      cachedUntilAnyChange(c, type, async () => text(c)),
    );
  };
  const origin = (c: Ctx): string => c.var.instance.site.origin;

  add("/openapi.json", "This document", TYPES.json, () => JSON.stringify(openApiDocument(app)));
  add("/llms.txt", "How a model uses this server", TYPES.text, (c) => llmsText(c.var.instance.site));
  add("/skill.md", "A skill file for agents", TYPES.markdown, (c) => skillMarkdown(c.var.instance.site));
  add("/robots.txt", "Rules for crawlers", TYPES.text, (c) => robotsText(origin(c), c.var.instance.site.private));
  add("/sitemap.xml", "The records that pass the gate for search engines", XML, (c) =>
    readSitemap(c.var.instance.services),
  );
  add("/feed.atom", "Recently changed problems", ATOM, async (c) => {
    const { services } = c.var.instance;
    return atomFeed(origin(c), await recentProblems(services, FEED_ENTRIES), services.clock());
  });
  app.get("/sitemaps/:file{[1-9][0-9]{0,4}\\.xml}", (c) =>
    cachedUntilAnyChange(c, XML, () => readSitemap(c.var.instance.services, Number.parseInt(c.req.param("file"), 10))),
  );
  app.get("/assets/:name", (c) => asset(c, c.req.param("name")));
}
