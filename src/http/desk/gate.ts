import { requireRole } from "../../model/access/access.ts";
import { Refusal } from "../../model/errors.ts";
import { LIMITS } from "../../model/limits.ts";
import { unsentPage } from "../../pages/desk/unsent-page.tsx";
import { withQuery } from "../../pages/parts/query.ts";
import type { App, Ctx } from "../context.ts";
import { mediaType } from "../request/input.ts";
import { redirect } from "../respond.ts";
import { type Form, type FormSize, ONE_RECORD, readForm } from "./form.ts";
import { deskOf, formErrorOf, sendPage } from "./reply.ts";
import { assertFormToken, assertOwnOrigin, isEditor, signedIn } from "./session.ts";

const SIGNED_OUT: FormSize = { bytes: LIMITS.recordBytes, stated: LIMITS.recordBytes };

/** Says why someone is not let in: nobody has signed in, the token has ended, or its role is too low. */
export async function assertEditor(c: Ctx): Promise<void> {
  const actor = c.var.actor ?? (await signedIn(c));
  if (!actor) throw new Refusal("token_required", "You are not signed in.");
  requireRole(actor, "editor");
}

export function editorPage(app: App, path: string, show: (c: Ctx) => Response | Promise<Response>): void {
  app.get(path, (c) => {
    if (isEditor(c)) return show(c);
    const { pathname, search } = new URL(c.req.url);
    return redirect(c, 303, withQuery("/desk/sign-in", { next: pathname + search }));
  });
}

/** Whatever stops a form that came from our own page, the reply holds what was typed, ready to send again. */
export function editorForm(
  app: App,
  path: string,
  handle: (c: Ctx, form: Form) => Promise<Response>,
  size: FormSize = ONE_RECORD,
): void {
  app.post(path, async (c) => {
    assertOwnOrigin(c);
    // Files are read for editors alone. Anyone else's form is read only to give its text back.
    if (mediaType(c).startsWith("multipart/")) await assertEditor(c);
    const form = await readForm(c, isEditor(c) ? size : SIGNED_OUT);
    try {
      await assertEditor(c);
      assertFormToken(c, form.fields.form_token);
      return await handle(c, form);
    } catch (error) {
      const fault = formErrorOf(c, error);
      // Only the Origin header shows that the fields are the editor's own, and so may be given a good token.
      const isOwn = c.req.header("origin") !== undefined || fault.code !== "form_expired";
      if (!isOwn) throw error;
      return sendPage(c, unsentPage(deskOf(c), new URL(c.req.url).pathname, form.fields, fault), fault);
    }
  });
}
