import { generateCookie, getCookie } from "hono/cookie";
import { HELD_SECONDS } from "../../actions/access/held-forms.ts";
import { SESSION_DAYS } from "../../actions/access/sessions.ts";
import type { Ctx } from "../context.ts";

/** Each cookie's name, and the seconds that it lasts. */
const COOKIES = {
  session: ["casebook", SESSION_DAYS * 24 * 3600],
  provider: ["casebook-provider", 600],
  /** The secret of the forms that wait for a sign-in, and the address of the last of them. */
  held: ["casebook-held", HELD_SECONDS],
  next: ["casebook-next", HELD_SECONDS],
  message: ["casebook-message", 60],
} as const;

type CookieKind = keyof typeof COOKIES;

export const isSecure = (c: Ctx): boolean => c.var.instance.site.origin.startsWith("https:");

/** A browser takes a `__Host-` cookie only from this very host, so a sibling domain cannot plant one. */
const nameOf = (c: Ctx, kind: CookieKind): string => (isSecure(c) ? "__Host-" : "") + COOKIES[kind][0];

export function readCookie(c: Ctx, kind: CookieKind): string | undefined {
  return getCookie(c, nameOf(c, kind)) || undefined;
}

/** Null removes the cookie. Lax lets a link lead into a private Casebook. */
export function withCookie(c: Ctx, response: Response, kind: CookieKind, value: string | null): Response {
  const maxAge = value === null ? 0 : COOKIES[kind][1];
  const options = { maxAge, path: "/", httpOnly: true, sameSite: "Lax", secure: isSecure(c) } as const;
  response.headers.append("set-cookie", generateCookie(nameOf(c, kind), value ?? "", options));
  return response;
}
