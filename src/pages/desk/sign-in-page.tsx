import { Button, TextField } from "../parts/forms.tsx";
import { type FormError, FormErrorNotice } from "./form-error.tsx";
import { type Desk, DeskForm, Frame } from "./frame.tsx";

export function signInPage(desk: Desk, next: string | undefined, fault: FormError | undefined): string {
  return String(
    <Frame desk={desk} title="Sign in">
      <h1>Sign in</h1>
      <p class="lede">
        {desk.site.private
          ? "This Casebook is private. Sign in to read it."
          : "Sign in to say what worked, to ask, or to add a fix. Reading needs no account."}
      </p>
      <FormErrorNotice fault={fault} />
      <DeskForm desk={desk} action="/desk/sign-in" class="panel" fields={{ next }}>
        <div class="fields">
          <TextField label="Token" type="password" name="token" autocomplete="current-password" required />
          <Button>Sign in</Button>
        </div>
      </DeskForm>
      <p>An admin makes a token with this command:</p>
      <pre>
        <code>casebook token create --operator NAME --role editor</code>
      </pre>
    </Frame>,
  );
}
