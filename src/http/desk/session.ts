import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { generateCookie, getCookie } from "hono/cookie";
import { authenticate } from "../../actions/access/authenticate.ts";
import { type Actor, hasRole } from "../../model/access/access.ts";
import { Refusal } from "../../model/errors.ts";
import type { Ctx } from "../context.ts";

/**
 * The cookie's value: a random part, a dot, and the token once someone has signed in.
 * No node keeps anything of it, so any node can answer.
 */
export type Session = string;

const isSecure = (c: Ctx): boolean => c.var.instance.site.origin.startsWith("https:");

/** A browser takes a `__Host-` cookie only from this very host, so a sibling domain cannot plant one. */
const cookieName = (c: Ctx): string => (isSecure(c) ? "__Host-casebook" : "casebook");

export function newSession(token = ""): Session {
  return `${randomBytes(16).toString("base64url")}.${token}`;
}

export function sessionOf(c: Ctx): Session | undefined {
  const session = getCookie(c, cookieName(c));
  return session && /^[\w-]{22}\./.test(session) ? session : undefined;
}

/** The Set-Cookie value. With no session it removes the cookie. Lax lets a link lead into a private Casebook. */
export function sessionCookie(c: Ctx, session: Session | null): string {
  const options = { path: "/", httpOnly: true, sameSite: "Lax", secure: isSecure(c) } as const;
  return generateCookie(cookieName(c), session ?? "", session ? options : { ...options, maxAge: 0 });
}

/** Who has signed in, if anyone. It throws when their token is no longer good. */
export async function signedIn(c: Ctx): Promise<Actor | null> {
  const session = sessionOf(c) ?? "";
  const token = session.slice(session.indexOf(".") + 1);
  return token ? authenticate(c.var.instance.services, token) : null;
}

export function isEditor({ var: { actor } }: Ctx): boolean {
  return actor !== null && hasRole(actor, "editor");
}

export function formTokenOf(session: Session): string {
  return createHmac("sha256", session).update("desk form").digest("base64url");
}

export function assertFormToken(c: Ctx, sent = ""): void {
  const session = sessionOf(c);
  const [expected, given] = [Buffer.from(session ? formTokenOf(session) : ""), Buffer.from(sent)];
  if (session && expected.length === given.length && timingSafeEqual(expected, given)) return;
  throw new Refusal("form_expired", "This form is from another sign-in, or the browser did not send its cookie.");
}

/** Without TLS a server goes by several names, such as localhost and 127.0.0.1, and each has its own cookie. */
export function assertOwnOrigin(c: Ctx): void {
  const origin = c.req.header("origin");
  const own = [c.var.instance.site.origin, !isSecure(c) && `http://${c.req.header("host")}`];
  if (origin !== undefined && !own.includes(origin)) {
    throw new Refusal("origin_refused", "The form was sent from another site.");
  }
}
