import { z } from "zod";
import { hasRole, IssuedToken, type Operator, Role, Token } from "../../model/access/access.ts";
import { Refusal } from "../../model/errors.ts";
import { DateOrTime, nonBlank, strictObject } from "../../model/fields.ts";
import { hashToken, newId, newToken } from "../../model/ids.ts";
import { findVerifiedOperator, saveOperator } from "../../store/access/operators.ts";
import { findCredential, insertToken, updateToken } from "../../store/access/tokens.ts";
import type { Db } from "../../store/engine/sql.ts";
import { markDiscounted } from "../../store/evidence/items.ts";
import type { Write, WriteResult } from "../write/commit-write.ts";
import { defineWrite } from "../write/define-write.ts";
import { recountRecords } from "./operators.ts";

export const DisplayName = nonBlank(100).regex(
  /^[^\p{Cc}\u202a-\u202e\u2066-\u2069]*$/u,
  "must be one line of plain text",
);

const inUtc = (moment: string): string => new Date(moment).toISOString();

type Grant = Omit<Token, "id" | "created_at" | "revoked_at">;

export async function issueToken(tx: Db, now: string, grant: Grant): Promise<IssuedToken> {
  const secret = newToken();
  const token = { ...grant, id: newId("tok"), created_at: now, revoked_at: null };
  await insertToken(tx, token, hashToken(secret));
  return { token: secret, ...token };
}

export function firstGrant({ id, name }: Operator, role: Role): Grant {
  const agent = { agent_id: newId("agent"), agent_name: name };
  return { operator_id: id, operator_name: name, ...agent, role, expires_at: null, discounted_since: null };
}

function issued(token: IssuedToken): WriteResult<IssuedToken> {
  return { status: 201, reply: token, holdsToken: true, effect: [{ event: "token_issued", id: token.id }] };
}

export const createToken = defineWrite({
  name: "token",
  role: "admin",
  input: strictObject({
    operator: DisplayName.describe("A verified operator of this name is used, or made."),
    role: Role,
    agent: DisplayName.optional().describe("The agent that will hold it. The default is the operator's name."),
    expires_at: DateOrTime.optional(),
  }),
  reply: IssuedToken,
  async run({ tx, now }, { operator: given, role, agent, expires_at }) {
    const name = given.trim();
    const expiry = expires_at === undefined ? null : inUtc(expires_at);
    if (expiry && expiry <= now) throw new Refusal("invalid_input", "/expires_at: that time has passed");
    const known = await findVerifiedOperator(tx, name);
    const operator = known ?? { id: newId("op"), name, verified: true, blocked: false, created_at: now };
    if (operator.blocked)
      throw new Refusal("operator_blocked", `${operator.id}, the operator of that name, is blocked.`);
    if (!known) await saveOperator(tx, operator);
    const grant = { ...firstGrant(operator, role), agent_name: agent ?? operator.name, expires_at: expiry };
    return issued(await issueToken(tx, now, grant));
  },
});

/** The token itself, or any token for an admin. */
async function requireToken({ tx, actor }: Write, id: string): Promise<Token> {
  if (id !== actor.token_id && !hasRole(actor, "admin")) {
    throw new Refusal("role_too_low", "Only an admin may act on a token other than the one in use.");
  }
  const credential = await findCredential(tx, "id", id);
  if (!credential) throw new Refusal("not_found", "No token has this id. `casebook token list` shows the ids.");
  return credential.token;
}

export const revokeToken = defineWrite({
  name: "revoke",
  role: "contributor",
  input: strictObject({}),
  reply: Token,
  async run(write, _input, id) {
    const token = await requireToken(write, id);
    const revoked_at = token.revoked_at ?? write.now;
    await updateToken(write.tx, id, { revoked_at });
    return { reply: { ...token, revoked_at }, effect: [{ event: "token_revoked", id }] };
  },
});

/** The new token keeps the old one's expiry and discount, so that rotating escapes neither. */
export const rotateToken = defineWrite({
  name: "rotate",
  role: "contributor",
  input: strictObject({}),
  reply: IssuedToken,
  async run(write, _input, id) {
    const token = await requireToken(write, id);
    if (token.revoked_at) throw new Refusal("already_decided", `${id} was revoked, so it cannot be rotated.`);
    if (token.expires_at && token.expires_at <= write.now)
      throw new Refusal("invalid_input", `${id} has expired, and so would its replacement. Make a new token.`);
    await updateToken(write.tx, id, { revoked_at: write.now });
    return issued(await issueToken(write.tx, write.now, token));
  },
});

export const discountToken = defineWrite({
  name: "discount",
  role: "admin",
  input: strictObject({
    since: z.union([DateOrTime, z.null()]).describe("Its outcomes from then on stop counting. Null undoes it."),
  }),
  reply: Token,
  async run(write, { since }, id) {
    const token = await requireToken(write, id);
    const discounted_since = since && inUtc(since);
    await updateToken(write.tx, id, { discounted_since });
    await recountRecords(write, await markDiscounted(write.tx, token, discounted_since));
    return { reply: { ...token, discounted_since }, effect: [{ event: "token_discounted", id }] };
  },
});
