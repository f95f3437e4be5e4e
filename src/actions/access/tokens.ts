import { OPERATIONS } from "../../api/operations.ts";
import {
  hasRole,
  type IssuedToken,
  type ListedToken,
  type Operator,
  type Role,
  type Token,
} from "../../model/access/access.ts";
import { Refusal } from "../../model/errors.ts";
import { hashToken, newId, newToken } from "../../model/ids.ts";
import type { Listing, PageRequest } from "../../model/pagination.ts";
import { listing } from "../../model/pagination.ts";
import { validate } from "../../model/validate.ts";
import { findVerifiedOperator, saveOperator } from "../../store/access/operators.ts";
import { findCredential, insertToken, pageOfTokens, updateToken } from "../../store/access/tokens.ts";
import type { Db } from "../../store/engine/sql.ts";
import { markDiscounted } from "../../store/evidence/items.ts";
import type { Services } from "../services.ts";
import type { Write, WriteResult } from "../write/commit-write.ts";
import { defineWrite } from "../write/define-write.ts";
import { recountRecords } from "./operators.ts";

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
  return {
    operator_id: id,
    operator_name: name,
    ...agent,
    role,
    expires_at: null,
    discounted_since: null,
    sign_in: null,
  };
}

export function issued(token: IssuedToken): WriteResult<IssuedToken> {
  return { status: 201, reply: token, holdsToken: true, effect: [{ event: "token_issued", id: token.id }] };
}

export function futureTime(given: string, now: string): string {
  if (inUtc(given) <= now) throw new Refusal("invalid_input", "/expires_at: that time has passed");
  return inUtc(given);
}

/** The verified operator of this name, who is made if need be. */
export async function operatorNamed({ tx, now }: Write, given: string): Promise<Operator> {
  const name = given.trim();
  const known = await findVerifiedOperator(tx, name);
  const operator = known ?? { id: newId("op"), name, verified: true, blocked: false, created_at: now };
  if (operator.blocked) throw new Refusal("operator_blocked", `${operator.id}, the operator of that name, is blocked.`);
  if (!known) await saveOperator(tx, operator);
  return operator;
}

export const createToken = defineWrite(OPERATIONS.createToken, {
  name: "token",
  async run(write, { operator: name, role, agent, expires_at }) {
    const expiry = expires_at === undefined ? null : futureTime(expires_at, write.now);
    const operator = await operatorNamed(write, name);
    const grant = { ...firstGrant(operator, role), agent_name: agent ?? operator.name, expires_at: expiry };
    return issued(await issueToken(write.tx, write.now, grant));
  },
});

/** By its secret, and also when it is revoked or its operator blocked. */
export async function findToken({ store }: Services, body: unknown): Promise<Token> {
  const { token } = validate(OPERATIONS.findToken.body, body);
  const credential = await findCredential(store.db, "hash", hashToken(token));
  if (!credential) throw new Refusal("not_found", "This server does not know the token.");
  return credential.token;
}

/** The token itself, or any token for an admin. */
export async function requireToken({ tx, actor }: Write, id: string): Promise<Token> {
  if (id !== actor.token_id && !hasRole(actor, "admin")) {
    throw new Refusal("role_too_low", "Only an admin may act on a token other than the one in use.");
  }
  const credential = await findCredential(tx, "id", id);
  if (!credential) throw new Refusal("not_found", "No token has this id. `casebook token list` shows the ids.");
  return credential.token;
}

export const revokeToken = defineWrite(OPERATIONS.revokeToken, {
  name: "revoke",
  async run(write, _input, id) {
    const token = await requireToken(write, id);
    const revoked_at = token.revoked_at ?? write.now;
    await updateToken(write.tx, id, { revoked_at });
    return { reply: { ...token, revoked_at }, effect: [{ event: "token_revoked", id }] };
  },
});

/** The new token keeps the old one's expiry and discount, so that rotating escapes neither. */
export const rotateToken = defineWrite(OPERATIONS.rotateToken, {
  name: "rotate",
  async run(write, _input, id) {
    const token = await requireToken(write, id);
    if (token.sign_in) throw new Refusal("invalid_input", `${id} stands for a sign-in, and has no secret to replace.`);
    if (token.revoked_at) throw new Refusal("already_decided", `${id} was revoked, so it cannot be rotated.`);
    if (token.expires_at && token.expires_at <= write.now)
      throw new Refusal("invalid_input", `${id} has expired, and so would its replacement. Make a new token.`);
    await updateToken(write.tx, id, { revoked_at: write.now });
    return issued(await issueToken(write.tx, write.now, token));
  },
});

/** Whoever holds a token with a secret was given it for its role, so that one is replaced and never changed. */
export const setRole = defineWrite(OPERATIONS.setRole, {
  name: "role",
  async run(write, { role }, id) {
    const token = await requireToken(write, id);
    if (!token.sign_in) throw new Refusal("invalid_input", `${id} is no sign-in. Make a new token with that role.`);
    await updateToken(write.tx, id, { role });
    return { reply: { ...token, role }, effect: [{ event: "role_changed", id }] };
  },
});

export const discountToken = defineWrite(OPERATIONS.discountToken, {
  name: "discount",
  async run(write, { since }, id) {
    const token = await requireToken(write, id);
    const discounted_since = since && inUtc(since);
    await updateToken(write.tx, id, { discounted_since });
    await recountRecords(write, await markDiscounted(write.tx, token, discounted_since));
    return { reply: { ...token, discounted_since }, effect: [{ event: "token_discounted", id }] };
  },
});

export async function listTokens({ store, origin }: Services, page: PageRequest): Promise<Listing<ListedToken>> {
  return listing(await pageOfTokens(store.db, page), origin + OPERATIONS.listTokens.path, page);
}
