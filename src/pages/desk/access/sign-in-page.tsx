import type { Actor } from "../../../model/access/access.ts";
import { Button, TextField } from "../../parts/forms.tsx";
import { NoticeBox } from "../../parts/notice.tsx";
import { withQuery } from "../../parts/query.ts";
import { type Desk, DeskForm, Frame } from "../frame.tsx";
import { type FormError, FormErrorNotice } from "../parts/form-error.tsx";
import { ROLE_MEANINGS } from "./token-facts.tsx";

export const PROVIDER_PATH = "/desk/sign-in/provider";

export function signInPage(desk: Desk, next: string | undefined, fault: FormError | undefined): string {
  const { site } = desk;
  return String(
    <Frame desk={desk} title="Sign in">
      <h1>Sign in</h1>
      <p class="lede">
        {site.private
          ? "This Casebook is private. Sign in to read it."
          : "Sign in to say what worked, to ask, or to add a fix. Reading needs no account."}
      </p>
      <FormErrorNotice fault={fault} />
      {site.provider && (
        <p>
          {/* With the origin, since the provider sends the browser back there, and its cookie must be there too. */}
          <a class="button" href={site.origin + withQuery(PROVIDER_PATH, { next })}>
            Sign in with {site.provider}
          </a>
        </p>
      )}
      <DeskForm desk={desk} action="/desk/sign-in" class="panel" fields={{ next }}>
        <div class="fields">
          <TextField label="Token" type="password" name="token" autocomplete="current-password" required />
          <Button look={site.provider ? "quiet" : "primary"}>Sign in</Button>
        </div>
      </DeskForm>
      <p>
        No token? An admin can send you a link. If you run this server, <code>casebook desk</code> prints one.
      </p>
    </Frame>,
  );
}

export function linkPage(desk: Desk, action: string, invited: Actor, fault: FormError | undefined): string {
  return String(
    <Frame desk={desk} title="Sign in">
      <h1>Sign in as {invited.operator_name}</h1>
      <p class="lede">
        Your role is {invited.role}: you {ROLE_MEANINGS[invited.role]}. This link works once.
      </p>
      <FormErrorNotice fault={fault} />
      {desk.actor && <NoticeBox tone="warn">This signs {desk.actor.operator_name} out of this browser.</NoticeBox>}
      <DeskForm desk={desk} action={action} class="actions">
        <Button>Sign in</Button>
      </DeskForm>
    </Frame>,
  );
}
