import { Refusal } from "../errors.ts";
import { DAY_MS, readableTime } from "../times.ts";
import type { Actor, Operator, Token } from "./access.ts";

/** A provider does not tell us when it drops someone, so its word holds only this long. */
export const PROVIDER_TRUST_DAYS = 90;

/** A token with its operator's standing. A sign-in comes with its person's role. */
export interface Credential {
  token: Token;
  operator: Pick<Operator, "verified" | "blocked" | "removed" | "access_until">;
}

export const later = (time: string, ms: number): string => new Date(Date.parse(time) + ms).toISOString();

export const accessUntil = (signedInAt: string): string => later(signedInAt, PROVIDER_TRUST_DAYS * DAY_MS);

export const hasLapsed = ({ access_until }: Credential["operator"], now: string): boolean =>
  access_until !== null && access_until <= now;

/** Why none of an operator's credentials works, if none does. */
export function whyShutOut(operator: Credential["operator"], now: string): Refusal | undefined {
  if (operator.blocked) return new Refusal("operator_blocked", "The token's operator is blocked.");
  if (operator.removed) return new Refusal("operator_removed", "An admin has removed this person.");
  if (!hasLapsed(operator, now)) return undefined;
  return new Refusal(
    "sign_in_lapsed",
    `This person's tokens stopped at ${operator.access_until}: the provider has not let them in for ${PROVIDER_TRUST_DAYS} days, or their last sign-in was refused.`,
  );
}

/** The one rule for whether a token, a session or a link works, and whom it acts as. */
export function actorOf(credential: Credential | undefined, now: string): Actor {
  if (!credential) throw new Refusal("token_invalid", "This server does not know the token.");
  const { token, operator } = credential;
  if (token.revoked_at)
    throw new Refusal("token_revoked", `The token was revoked on ${readableTime(token.revoked_at, true)}.`);
  if (token.expires_at && token.expires_at <= now) {
    throw new Refusal("token_expired", `The token expired on ${readableTime(token.expires_at, true)}.`);
  }
  const refusal = whyShutOut(operator, now);
  if (refusal) throw refusal;
  const { operator_id, operator_name, role, agent_id, agent_name } = token;
  return { operator_id, operator_name, verified: operator.verified, role, agent_id, agent_name, token_id: token.id };
}
