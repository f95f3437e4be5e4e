import type { Next } from "hono";
import { DONE } from "../../pages/messages.ts";
import type { Site } from "../../pages/site.ts";
import type { Ctx } from "../context.ts";
import { readCookie, withCookie } from "../desk/cookies.ts";
import { formTokenOf, sessionOf } from "../desk/session.ts";
import { TYPES } from "../respond.ts";
import { ResponseCache } from "../server/cache.ts";

/** A cache of size zero, which stores nothing and never hits. */
const NO_CACHE = new ResponseCache(0, () => new Date());

/**
 * Serves a request whose page is for one browser: it names who is signed in, and shows a waiting message once.
 * The shared cache is out of the route's reach, so no route can put such a page in it.
 */
export async function personalise(c: Ctx, next: Next): Promise<void> {
  const { instance, actor } = c.var;
  const waiting = readCookie(c, "message");
  const site: Site = {
    ...instance.site,
    viewer: actor ? { ...actor, formToken: formTokenOf(sessionOf(c) ?? "") } : undefined,
    message: Object.entries(DONE).find(([name]) => name === waiting)?.[1],
  };
  c.set("instance", { ...instance, site, cache: NO_CACHE });
  await next();
  if (waiting && c.res.headers.get("content-type") === TYPES.html) withCookie(c, c.res, "message", null);
}
