import type { MiddlewareHandler } from "hono";
import { authenticate } from "../../actions/access/authenticate.ts";
import type { Config } from "../../config.ts";
import type { Actor } from "../../model/access/access.ts";
import { Refusal } from "../../model/errors.ts";
import type { AppEnv, Ctx } from "../context.ts";
import { signedIn } from "../desk/session.ts";
import { rateLimiter } from "./rate-limit.ts";

/** These hold nothing of the store, so they are open to all, without limit, and work while the database is away. */
const ALWAYS_OPEN = /^\/(healthz|readyz|robots\.txt|assets\/.*)$/;

/** The desk lets in or turns away by itself, and its sign-in page must be open in a private store too. */
const DESK = /^\/desk(\/|$)/;

/** Programs call these with a token. A cookie, which a browser adds by itself, never counts there. */
const FOR_PROGRAMS = /^\/(api|mcp)(\/|$)/;

function bearerToken(c: Ctx): string | undefined {
  const header = c.req.header("authorization");
  if (header === undefined) return undefined;
  // Another scheme, such as a proxy's Basic, is not meant for this server.
  return /^bearer\b(.*)$/i.exec(header)?.[1]?.trim();
}

/** Each trusted proxy appends one address to X-Forwarded-For. Whatever stands before those is the client's own claim. */
function clientAddress(c: Ctx, trustedProxies: number): string {
  const forwarded = trustedProxies > 0 ? c.req.header("x-forwarded-for")?.split(",") : undefined;
  return (
    forwarded?.at(-Math.min(trustedProxies, forwarded.length))?.trim() ?? c.env.incoming?.socket.remoteAddress ?? ""
  );
}

function rateLimit({
  rateLimit: points,
  trustedProxies,
}: Config): ((c: Ctx, actor: Actor | null) => Promise<void>) | undefined {
  if (points === null) return undefined;
  const take = rateLimiter(points, 60, "requests a minute");
  // Anyone may be able to get more unverified tokens, so those are counted by address.
  return (c, actor) => take(actor?.verified ? actor.agent_id : clientAddress(c, trustedProxies));
}

function readsPage({ req: { method, path } }: Ctx): boolean {
  return method === "POST" ? path === "/lookup" : (method === "GET" || method === "HEAD") && !FOR_PROGRAMS.test(path);
}

/** At the desk, a session whose token has ended counts as none, so that its owner can sign in again. */
function deskActor(c: Ctx): Promise<Actor | null> {
  return signedIn(c).catch((error: unknown) => (error instanceof Refusal ? null : Promise.reject(error)));
}

async function identify(c: Ctx, config: Config): Promise<Actor | null> {
  if (DESK.test(c.req.path)) return deskActor(c);
  const token = bearerToken(c);
  if (token !== undefined) return authenticate(c.var.instance.services, token);
  return c.env.trusted?.actor ?? (config.private && readsPage(c) ? signedIn(c) : null);
}

/** Finds who calls, applies the rate limit, and keeps strangers out of a private store. */
export function admit(config: Config): MiddlewareHandler<AppEnv> {
  const limit = rateLimit(config);
  return async (c, next) => {
    c.set("actor", null);
    if (ALWAYS_OPEN.test(c.req.path)) return next();
    let actor: Actor | null = null;
    try {
      actor = await identify(c, config);
    } finally {
      if (limit && !c.env.trusted) await limit(c, actor);
    }
    if (config.private && !actor && !DESK.test(c.req.path))
      throw new Refusal("token_required", "This Casebook is private, so reading needs a token.");
    c.set("actor", actor);
    return next();
  };
}
