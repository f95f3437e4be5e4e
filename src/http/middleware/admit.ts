import type { MiddlewareHandler } from "hono";
import { authenticate } from "../../actions/access/authenticate.ts";
import { tokenUseRecorder } from "../../actions/access/record-use.ts";
import { authenticateAccessToken } from "../../actions/oauth/grants.ts";
import { rateLimiter } from "../../actions/rate-limit.ts";
import type { Services } from "../../actions/services.ts";
import type { Config } from "../../config.ts";
import type { Actor } from "../../model/access/access.ts";
import { RESOURCE_PATHS, TOKEN_PREFIXES } from "../../model/access/oauth.ts";
import { Refusal } from "../../model/errors.ts";
import type { AppEnv, Ctx } from "../context.ts";
import { showSignInInstead } from "../desk/access/sign-in.ts";
import { signedIn } from "../desk/session.ts";
import { wantsPage } from "../request/negotiate.ts";
import { personalise } from "./personalise.ts";

/** These hold nothing of the store, so they are open to all, without limit, and work while the database is away. */
const ALWAYS_OPEN = /^\/(healthz|readyz|robots\.txt|assets\/.*)$/;

/** The desk lets in or turns away by itself, and its sign-in page must be open in a private store too. */
const DESK = /^\/desk(\/|$)/;

/** A client calls these before it has a token, or with one that has ended. */
const OAUTH = /^\/(oauth\/|\.well-known\/oauth-)/;

/** Programs call these with a token. A cookie, which a browser adds by itself, never counts there. */
const FOR_PROGRAMS = /^\/(api|mcp)(\/|$)/;

function bearerToken(c: Ctx): string | undefined {
  const header = c.req.header("authorization");
  if (header === undefined) return undefined;
  // Another scheme, such as a proxy's Basic, is not meant for this server.
  return /^bearer\b(.*)$/i.exec(header)?.[1]?.trim();
}

/** Each trusted proxy appends one address to X-Forwarded-For. Whatever stands before those is the client's own claim. */
export function clientAddress(c: Ctx, trustedProxies: number): string {
  const forwarded = trustedProxies > 0 ? c.req.header("x-forwarded-for")?.split(",") : undefined;
  const address = forwarded?.at(-Math.min(trustedProxies, forwarded.length))?.trim();
  // Some proxies add the client's port, which is another for each connection.
  return address?.replace(/^\[(.*)\](?::\d+)?$|^([^:]*):\d+$/, "$1$2") ?? c.env.incoming?.socket.remoteAddress ?? "";
}

function rateLimit({
  rateLimit: points,
  trustedProxies,
}: Config): ((c: Ctx, actor: Actor | null, calls?: number) => Promise<void>) | undefined {
  if (points === null) return undefined;
  const take = rateLimiter(points, 60, "requests a minute");
  // Anyone may be able to get more unverified tokens, so those are counted by address.
  return (c, actor, calls) => take(actor?.verified ? actor.agent_id : clientAddress(c, trustedProxies), calls);
}

function readsPage({ req: { method, path } }: Ctx): boolean {
  return method === "POST" ? path === "/lookup" : (method === "GET" || method === "HEAD") && !FOR_PROGRAMS.test(path);
}

/** A session that has ended counts as none, so that its owner can read on, and sign in again. */
function sessionActor(c: Ctx): Promise<Actor | null> {
  return signedIn(c).catch((error: unknown) => (error instanceof Refusal ? null : Promise.reject(error)));
}

async function tokenActor(c: Ctx, token: string): Promise<Actor> {
  const { services } = c.var.instance;
  if (!token.startsWith(TOKEN_PREFIXES.access)) return authenticate(services, token);
  if (c.req.path === RESOURCE_PATHS.mcp) return authenticateAccessToken(services, token);
  throw new Refusal("token_invalid", `This token was given to an MCP client, and works only at ${RESOURCE_PATHS.mcp}.`);
}

interface Identity {
  actor: Actor | null;
  /** The reply is for one browser. */
  isPersonal?: boolean;
}

const STRANGER: Identity = { actor: null };

/** Most readers bring nothing to look up, and are known at once. */
function identify(c: Ctx): Identity | Promise<Identity> {
  if (DESK.test(c.req.path)) return sessionActor(c).then((actor) => ({ actor, isPersonal: true }));
  if (OAUTH.test(c.req.path)) return STRANGER;
  const token = bearerToken(c);
  if (token !== undefined) return tokenActor(c, token).then((actor) => ({ actor }));
  if (c.env.trusted) return c.env.trusted;
  if (!c.req.header("cookie") || !readsPage(c)) return STRANGER;
  return sessionActor(c).then((actor) => ({ actor, isPersonal: actor !== null }));
}

function turnAway(c: Ctx): Promise<Response> {
  const refusal = new Refusal("token_required", "This Casebook is private, so reading needs a token.");
  return readsPage(c) && wantsPage(c) ? showSignInInstead(c, refusal) : Promise.reject(refusal);
}

/** Finds who calls, applies the rate limit, and keeps strangers out of a private store. */
export function admit(services: Services): MiddlewareHandler<AppEnv> {
  const limit = rateLimit(services.config);
  const recordUse = tokenUseRecorder(services);
  return async (c, next) => {
    c.set("actor", null);
    if (ALWAYS_OPEN.test(c.req.path)) return next();
    const count = c.env.trusted ? undefined : limit;
    let identity = STRANGER;
    try {
      identity = await identify(c);
    } finally {
      // A wrong token counts too, as a stranger's call.
      await count?.(c, identity.actor);
    }
    const { actor, isPersonal } = identity;
    if (count) c.set("countCalls", (calls) => count(c, actor, calls));
    if (services.config.private && !actor && !DESK.test(c.req.path) && !OAUTH.test(c.req.path)) return turnAway(c);
    c.set("actor", actor);
    if (actor?.token_id) await recordUse(actor.token_id);
    await (isPersonal ? personalise(c, next) : next());
  };
}
