import type { JSX } from "hono/jsx/jsx-runtime";
import { type LiveToken, LOCAL, type Person, Role, type SignInLink } from "../../../model/access/access.ts";
import type { Listing } from "../../../model/pagination.ts";
import { Button, Select, TextField } from "../../parts/forms.tsx";
import { Badge } from "../../parts/notice.tsx";
import { Pager } from "../../parts/pager.tsx";
import { withQuery } from "../../parts/query.ts";
import { CodeBlock, Day, Meta } from "../../parts/text.tsx";
import { counted } from "../../words.ts";
import { type Desk, DeskForm, Frame } from "../frame.tsx";
import { type FormError, FormErrorNotice } from "../parts/form-error.tsx";
import { lastUsed, roleOption, TokenFacts, tokenName } from "./token-facts.tsx";

export interface PeopleView {
  people: Listing<Person>;
  q?: string;
  /** Just made, and shown this once. */
  invitation?: SignInLink & { name: string };
  fault?: FormError;
  typed?: Record<string, string | undefined>;
}

/** `place` is sent with each form, so that the same page of the list comes back. */
type RowProps = { desk: Desk; place: Record<string, string | undefined> };

const LINK_DAYS = [1, 7, 30].map((days) => [String(days), counted(days, "day")] as const);

function Invite({ desk, invitation, typed }: { desk: Desk } & PeopleView): JSX.Element {
  return (
    <>
      {invitation && (
        <section class="panel" aria-label="The new invitation">
          <h2>The link for {invitation.name}</h2>
          <p>
            Send it to them alone. It works once, until <Day at={invitation.expires_at} withTime />, and is not shown
            again.
          </p>
          <CodeBlock text={invitation.url} />
        </section>
      )}
      <h2>Invite someone</h2>
      <DeskForm desk={desk} action="/desk/people" class="panel">
        <TextField
          label="Name"
          hint="a verified operator’s name gives a new link to that operator"
          name="operator"
          value={typed?.operator}
          maxlength={100}
          required
        />
        <div class="fields">
          <Select
            label="Role"
            name="role"
            value={typed?.role ?? "contributor"}
            options={Role.options.map(roleOption)}
          />
          <Select label="The link lasts" name="days" value={typed?.days ?? "7"} options={LINK_DAYS} />
          <Button>Invite</Button>
        </div>
      </DeskForm>
    </>
  );
}

function TokenRow({ desk, place, token }: RowProps & { token: LiveToken }): JSX.Element {
  const [path, name] = [`/desk/tokens/${token.id}`, `${token.operator_name}, ${tokenName(token)}`];
  return (
    <li class="token-row">
      <TokenFacts token={token} />
      <div class="actions compact">
        {token.sign_in && (
          <DeskForm desk={desk} fields={place} class="role-form" action={`${path}/role`}>
            <select name="role" aria-label={`Role: ${name}`}>
              {Role.options.map(roleOption).map(([role, text]) => (
                <option value={role} selected={role === token.role}>
                  {text}
                </option>
              ))}
            </select>
            <Button look="quiet" aria-label={`Set role: ${name}`}>
              Set role
            </Button>
          </DeskForm>
        )}
        <DeskForm desk={desk} fields={place} action={`${path}/revoke`}>
          <Button look="quiet" aria-label={`Revoke: ${name}`}>
            Revoke
          </Button>
        </DeskForm>
      </div>
    </li>
  );
}

function PersonRow({ desk, place, person }: RowProps & { person: Person }): JSX.Element {
  const { id, name, verified, blocked } = person;
  const isBuiltIn = id === LOCAL.operator_id;
  const verbs = [
    ["verify", "Verify", !verified && !blocked],
    ["sign-out", "End sessions", !blocked],
    ["block", "Block", !blocked && !isBuiltIn && id !== desk.actor?.operator_id],
    ["unblock", "Unblock", blocked],
  ] as const;
  return (
    <li>
      <div class="token-row">
        <div>
          <h3 class="row-title">
            <bdi>{name}</bdi> {!verified && <Badge tone="warn">Unverified</Badge>}{" "}
            {blocked && <Badge tone="bad">Blocked</Badge>}
          </h3>
          <Meta
            items={
              isBuiltIn
                ? ["The admin that commands with direct access act as"]
                : [lastUsed(person.last_used_at), <code>{id}</code>]
            }
          />
        </div>
        <div class="actions compact">
          {verbs.map(
            ([verb, text, applies]) =>
              applies && (
                <DeskForm desk={desk} fields={place} action={`/desk/people/${id}/${verb}`}>
                  <Button look="quiet" aria-label={`${text}: ${name}`}>
                    {text}
                  </Button>
                </DeskForm>
              ),
          )}
        </div>
      </div>
      {person.tokens.length > 0 && (
        <ul class="tokens">
          {person.tokens.map((token) => (
            <TokenRow desk={desk} place={place} token={token} />
          ))}
        </ul>
      )}
    </li>
  );
}

export function peoplePage(desk: Desk, view: PeopleView): string {
  const { people, q, fault } = view;
  const place = { q, page: String(people.pagination.page) };
  return String(
    <Frame desk={desk} title="People" tab="people">
      <h1>People</h1>
      <p class="lede">Revoking ends one token or sign-in. Blocking shuts out an operator and all their agents.</p>
      <FormErrorNotice fault={fault} namesFindings />
      <Invite desk={desk} {...view} />
      <h2>Operators</h2>
      <form action="/desk/people" class="fields">
        <TextField label="Find by name" type="search" name="q" value={q} maxlength={100} />
        <Button look="quiet">Find</Button>
      </form>
      {people.pagination.total === 0 && <p class="meta">No operator has such a name.</p>}
      <ul class="rows">
        {people.results.map((person) => (
          <PersonRow desk={desk} place={place} person={person} />
        ))}
      </ul>
      <Pager pagination={people.pagination} of="operators" href={(page) => withQuery("/desk/people", { q, page })} />
    </Frame>,
  );
}
