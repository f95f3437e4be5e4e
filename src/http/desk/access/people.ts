import { z } from "zod";
import {
  blockOperator,
  listPeople,
  signOutOperator,
  unblockOperator,
  verifyOperator,
} from "../../../actions/access/operators.ts";
import { invite } from "../../../actions/access/sign-in-links.ts";
import { revokeToken, setRole } from "../../../actions/access/tokens.ts";
import { DAY_MS } from "../../../model/assessment/freshness.ts";
import { PageQuery, queryNumber } from "../../../model/pagination.ts";
import { validate } from "../../../model/validate.ts";
import { type PeopleView, peoplePage } from "../../../pages/desk/access/people-page.tsx";
import { withQuery } from "../../../pages/parts/query.ts";
import type { App, Ctx } from "../../context.ts";
import { checkedId, queryOf } from "../../request/input.ts";
import { type Form, fieldValue, replyOf, writingCaller } from "../form.ts";
import { deskForm, deskPage } from "../gate.ts";
import { deskOf, formErrorOf, sendDone, sendPage } from "../reply.ts";

const PATH = "/desk/people";

const PeopleQuery = PageQuery.extend({ q: z.string().trim().max(100).optional() });
const LinkDays = z.object({ days: queryNumber(365) });

/** Each form's path with its action, the fields that it passes on, and what the next page says. */
const VERBS = [
  ["people/:id/verify", verifyOperator, [], "verified"],
  ["people/:id/block", blockOperator, [], "blocked"],
  ["people/:id/unblock", unblockOperator, [], "unblocked"],
  ["people/:id/sign-out", signOutOperator, [], "sessions_ended"],
  ["tokens/:id/revoke", revokeToken, [], "revoked"],
  ["tokens/:id/role", setRole, ["role"], "role_changed"],
] as const;

async function showPeople(
  c: Ctx,
  query: z.output<typeof PeopleQuery>,
  extra: Partial<PeopleView> = {},
): Promise<Response> {
  const people = await listPeople(c.var.instance.services, query, PATH);
  return sendPage(c, peoplePage(deskOf(c), { people, q: query.q, ...extra }), extra.fault);
}

/** The page of the list that a form was on. */
const placeOf = ({ fields: { q, page } }: Form): z.output<typeof PeopleQuery> => validate(PeopleQuery, { q, page });

async function sendInvitation(c: Ctx, form: Form): Promise<Response> {
  const { services } = c.var.instance;
  try {
    const { days } = validate(LinkDays, form.fields);
    const name = fieldValue(form, "operator") ?? "";
    const body = {
      operator: name,
      role: form.fields.role,
      expires_at: new Date(services.clock().getTime() + days * DAY_MS).toISOString(),
    };
    const link = await replyOf(invite.perform(services, writingCaller(c, form), "", body));
    return await showPeople(c, placeOf(form), { invitation: { ...link, name } });
  } catch (error) {
    return showPeople(c, placeOf(form), { fault: formErrorOf(c, error), typed: form.fields });
  }
}

export function deskPeopleRoutes(app: App): void {
  deskPage(app, "admin", PATH, (c) => showPeople(c, queryOf(c, PeopleQuery)));
  deskForm(app, "admin", PATH, sendInvitation);
  for (const [path, action, names, done] of VERBS) {
    deskForm(app, "admin", `/desk/${path}`, async (c, form) => {
      const place = placeOf(form);
      const body = Object.fromEntries(names.map((name) => [name, fieldValue(form, name)]));
      const id = checkedId(c.req.param("id"));
      return replyOf<unknown>(action.perform(c.var.instance.services, writingCaller(c, form), id, body)).then(
        () => sendDone(c, withQuery(PATH, place), done),
        (error: unknown) => showPeople(c, place, { fault: formErrorOf(c, error) }),
      );
    });
  }
}
