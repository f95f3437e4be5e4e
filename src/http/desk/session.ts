import { createHmac, timingSafeEqual } from "node:crypto";
import { authenticateSession } from "../../actions/access/sessions.ts";
import { type Actor, hasRole } from "../../model/access/access.ts";
import { Refusal } from "../../model/errors.ts";
import { newSecret } from "../../model/ids.ts";
import type { Ctx } from "../context.ts";
import { isSecure, readCookie } from "./cookies.ts";

/**
 * The session cookie's value: `in.` and a stored session's secret, or `out.` and a random value that only ties a
 * signed-out visitor's forms to their browser. The prefix saves looking the second kind up.
 */
export type Session = string;

export const signedInSession = (secret: string): Session => `in.${secret}`;
export const visitorSession = (): Session => `out.${newSecret()}`;

export function sessionOf(c: Ctx): Session | undefined {
  const session = readCookie(c, "session");
  return session && /^(in|out)\.[\w-]{43}$/.test(session) ? session : undefined;
}

export function sessionSecret(c: Ctx): string | undefined {
  return sessionOf(c)?.match(/^in\.(.+)/)?.[1];
}

/** Who has signed in, if anyone. It throws when their session or its token is no longer good. */
export async function signedIn(c: Ctx): Promise<Actor | null> {
  const secret = sessionSecret(c);
  return secret ? authenticateSession(c.var.instance.services, secret) : null;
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
