import { authenticate } from "../../actions/access/authenticate.ts";
import { type Actor, hasRole, requireRole } from "../../model/access/access.ts";
import type { FormError } from "../../pages/desk/form-error.tsx";
import { signInPage } from "../../pages/desk/sign-in-page.tsx";
import type { App, Ctx } from "../context.ts";
import { redirect } from "../respond.ts";
import { type Form, type FormSize, fieldValue, readForm } from "./form.ts";
import { assertEditor } from "./gate.ts";
import { deskOf, formErrorOf, sendPage } from "./reply.ts";
import { assertFormToken, assertOwnOrigin, newSession, sessionCookie, sessionOf } from "./session.ts";

const SIZE: FormSize = { bytes: 64 * 1024, stated: 64 * 1024 };

/** The path of an address on this server. Nothing else may be where a sign-in leads. */
function ownPath(c: Ctx, address: string | undefined): string | undefined {
  if (!address || !URL.canParse(address, c.req.url)) return undefined;
  const { host, pathname, search } = new URL(address, c.req.url);
  const isOwn = [c.req.url, c.var.instance.site.origin].some((own) => new URL(own).host === host);
  return isOwn && /^\/(?![/\\]|desk\/sign-)/.test(pathname) ? pathname + search : undefined;
}

/** The form needs a session of its own, or another site could sign a visitor in under its token. */
function showForm(c: Ctx, next: string | undefined, fault?: FormError, status?: FormError): Response {
  const session = sessionOf(c) ?? newSession();
  return sendPage(c, signInPage(deskOf(c, session), next, fault), status, { "set-cookie": sessionCookie(c, session) });
}

/** Why someone who had signed in was sent here. */
async function whySentBack(c: Ctx): Promise<FormError | undefined> {
  const fault = await assertEditor(c).then(
    () => undefined,
    (error: unknown) => formErrorOf(c, error),
  );
  return fault?.code === "token_required" ? undefined : fault;
}

function landing(c: Ctx, form: Form, actor: Actor): string {
  const next = ownPath(c, form.fields.next);
  if (hasRole(actor, "editor")) return next ?? "/desk";
  return next && !next.startsWith("/desk") ? next : "/";
}

async function signIn(c: Ctx): Promise<Response> {
  assertOwnOrigin(c);
  const form = await readForm(c, SIZE);
  try {
    assertFormToken(c, form.fields.form_token);
    const token = fieldValue(form, "token") ?? "";
    const actor = await authenticate(c.var.instance.services, token);
    // Where reading is open to all, a cookie would give a contributor nothing.
    if (!c.var.instance.site.private) requireRole(actor, "editor");
    return redirect(c, 303, landing(c, form, actor), { "set-cookie": sessionCookie(c, newSession(token)) });
  } catch (error) {
    const fault = formErrorOf(c, error);
    return showForm(c, ownPath(c, form.fields.next), fault, fault);
  }
}

export function signInRoutes(app: App): void {
  app.get("/desk/sign-in", async (c) =>
    showForm(c, ownPath(c, c.req.query("next") ?? c.req.header("referer")), await whySentBack(c)),
  );
  app.post("/desk/sign-in", signIn);
  app.post("/desk/sign-out", async (c) => {
    assertOwnOrigin(c);
    const { fields } = await readForm(c, SIZE);
    if (sessionOf(c)) assertFormToken(c, fields.form_token);
    const headers = sessionOf(c) && { "set-cookie": sessionCookie(c, null) };
    return redirect(c, 303, "/desk/sign-in?done=signed_out&next=/desk", headers || undefined);
  });
}
