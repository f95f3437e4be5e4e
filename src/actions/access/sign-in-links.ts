import { OPERATIONS } from "../../api/operations.ts";
import type { Actor, SignInLink } from "../../model/access/access.ts";
import { DAY_MS } from "../../model/assessment/freshness.ts";
import { Refusal } from "../../model/errors.ts";
import { hashToken, newSecret } from "../../model/ids.ts";
import { deleteLinksExpiredBefore, findLink, insertLink, markLinkUsed } from "../../store/access/sign-in-links.ts";
import type { Db } from "../../store/engine/sql.ts";
import { transact } from "../../store/write/journal.ts";
import type { Services } from "../services.ts";
import type { Write, WriteResult } from "../write/commit-write.ts";
import { defineWrite } from "../write/define-write.ts";
import { actorBehind, type NewSession, startSession } from "./sessions.ts";
import { firstGrant, futureTime, issueToken, operatorNamed } from "./tokens.ts";

export const LINK_PATH = "/desk/sign-in/link";

const OWN_LINK_MS = 15 * 60_000;
const INVITATION_MS = 7 * DAY_MS;
/** An expired link is remembered for this long, so that its page can say what became of it. */
const REMEMBERED_MS = 30 * DAY_MS;

const later = (time: string, ms: number): string => new Date(Date.parse(time) + ms).toISOString();

async function issueLink(write: Write, token_id: string | null, expires_at: string): Promise<WriteResult<SignInLink>> {
  const secret = newSecret();
  await deleteLinksExpiredBefore(write.tx, later(write.now, -REMEMBERED_MS));
  await insertLink(write.tx, { hash: hashToken(secret), token_id, expires_at });
  const url = `${write.services.origin}${LINK_PATH}/${secret}`;
  return { status: 201, reply: { url, expires_at, token_id }, holdsToken: true };
}

export const createSignInLink = defineWrite(OPERATIONS.createSignInLink, {
  name: "sign_in_link",
  run: (write) => issueLink(write, write.actor.token_id, later(write.now, OWN_LINK_MS)),
});

/** The invitation is a token whose secret is thrown away, so it is listed, revoked and discounted like any other. */
export const invite = defineWrite(OPERATIONS.invite, {
  name: "invite",
  async run(write, { operator, role, expires_at }) {
    const { tx, now } = write;
    const expiry = expires_at === undefined ? later(now, INVITATION_MS) : futureTime(expires_at, now);
    const grant = firstGrant(await operatorNamed(write, operator), role);
    const { id } = await issueToken(tx, now, { ...grant, sign_in: "invitation" });
    return { ...(await issueLink(write, id, expiry)), effect: [{ event: "invited", id }] };
  },
});

async function actorOfLink(db: Db, secret: string, now: string): Promise<Actor> {
  const link = await findLink(db, hashToken(secret));
  if (!link) throw new Refusal("link_invalid", "This server does not know the link.");
  if (link.used_at) throw new Refusal("link_ended", "This link has been used, and it works only once.");
  if (link.expires_at <= now) throw new Refusal("link_ended", "This link has expired.");
  return actorBehind(db, link.token_id, now).catch((error: unknown) => {
    const isRevoked = error instanceof Refusal && error.code === "token_revoked";
    throw isRevoked ? new Refusal("link_ended", "This link was revoked.") : error;
  });
}

/** Whom a link would sign in. Looking does not use it up, so a chat program may fetch it for a preview. */
export function inspectLink({ store, clock }: Services, secret: string): Promise<Actor> {
  return actorOfLink(store.db, secret, clock().toISOString());
}

/** Under the lock that every write takes, so that of two browsers only one gets in. */
export async function redeemLink({ store, clock }: Services, secret: string): Promise<NewSession> {
  const { value } = await transact(store, clock, async ({ tx, now }) => {
    const actor = await actorOfLink(tx, secret, now);
    await markLinkUsed(tx, hashToken(secret), now);
    return startSession(tx, actor, new Date(now));
  });
  return value;
}
