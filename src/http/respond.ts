import type { Site } from "../pages/site.ts";
import type { Ctx } from "./context.ts";
import type { HeaderValues, Representation } from "./representation.ts";

export const TYPES = {
  html: "text/html; charset=utf-8",
  json: "application/json; charset=utf-8",
  markdown: "text/markdown; charset=utf-8",
  text: "text/plain; charset=utf-8",
} as const;

const POLICY =
  "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self' data:; connect-src 'self'; " +
  "form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/** For a page whose form is answered with a redirect to another site. Browsers hold every hop to `form-action`. */
export const LEADS_ELSEWHERE = { "content-security-policy": POLICY.replace("form-action 'self'; ", "") };

/** The longest that a shared cache in front may lag behind a write. */
const PROXY_SECONDS = 5;
const SHARED_CACHING = `public, max-age=0, s-maxage=${PROXY_SECONDS}`;

const PAGE_HEADERS = { "content-security-policy": POLICY, "referrer-policy": "same-origin" };

/** Tokens travel in a header that a browser never adds by itself, so any site may read and call the API. */
const CORS_HEADERS = {
  "access-control-allow-origin": "*",
  "access-control-expose-headers": "ETag, Link, Retry-After, X-Request-Id, Idempotent-Replayed, WWW-Authenticate",
};

/** A personal store needs no token to read, so there the browser's own rule is all that keeps other sites out. */
export const corsHeaders = (c: Ctx): HeaderValues =>
  c.get("instance").services.config.personal || c.req.path.startsWith("/desk") ? {} : CORS_HEADERS;

/** Every reply is made here. Its headers stay a plain object, which the Node adapter sends without copying. */
export function respond(
  c: Ctx,
  status: number,
  type: string,
  body: string | Uint8Array | ReadableStream | null,
  ...headers: (HeaderValues | undefined)[]
): Response {
  const own = {
    "content-type": type,
    "cache-control": c.get("instance").site.private ? "private, no-store" : "no-store",
    "x-content-type-options": "nosniff",
    "x-request-id": c.get("requestId"),
  };
  return new Response(body, {
    status,
    headers: Object.assign(own, corsHeaders(c), type === TYPES.html && PAGE_HEADERS, ...headers),
  });
}

export function json(c: Ctx, value: unknown, status = 200, headers?: HeaderValues): Response {
  return respond(c, status, TYPES.json, JSON.stringify(value), headers);
}

export function redirect(c: Ctx, status: 301 | 303, location: string, headers?: HeaderValues): Response {
  return respond(c, status, TYPES.text, `See ${location}\n`, { location, ...headers });
}

function isCurrent(c: Ctx, etag: string): boolean {
  const known = c.req.header("if-none-match");
  return known !== undefined && (known.trim() === "*" || known.includes(etag));
}

function cachingFor({ viewer, private: isPrivate }: Site): string {
  if (viewer) return "private, no-store";
  return isPrivate ? "private, no-cache" : SHARED_CACHING;
}

export function send(c: Ctx, { type, body, headers }: Representation): Response {
  const more: HeaderValues = { "cache-control": headers["cache-control"] ?? cachingFor(c.get("instance").site) };
  // A page names who is signed in, so a cache in front must not answer them with a stranger's copy.
  if (type === TYPES.html) more.vary = headers.vary ? `${headers.vary}, Cookie` : "Cookie";
  if (isCurrent(c, headers.etag)) return respond(c, 304, type, null, headers, more);
  if (c.req.method === "HEAD") more["content-length"] = String(body.length);
  return respond(c, 200, type, body, headers, more);
}
