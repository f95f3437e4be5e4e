import { OPERATIONS } from "../../api/operations.ts";
import { type Actor, LOCAL, type Operator, type SignInLink } from "../../model/access/access.ts";
import { accessUntil, later } from "../../model/access/credential.ts";
import { derive } from "../../model/access/seal.ts";
import { Refusal } from "../../model/errors.ts";
import { hashToken, newSecret } from "../../model/ids.ts";
import { DAY_MS } from "../../model/times.ts";
import { findVerifiedOperator, updateOperator } from "../../store/access/operators.ts";
import { findSession } from "../../store/access/sessions.ts";
import { deleteLinksExpiredBefore, findLink, insertLink, markLinkUsed } from "../../store/access/sign-in-links.ts";
import type { Db } from "../../store/engine/sql.ts";
import { transact } from "../../store/write/journal.ts";
import type { Services } from "../services.ts";
import type { Write, WriteResult } from "../write/commit-write.ts";
import { defineWrite } from "../write/define-write.ts";
import { addOperator } from "./new-operator.ts";
import { requireOperator } from "./operators.ts";
import { actorBehind, type NewSession, startSession } from "./sessions.ts";
import { firstGrant, futureTime, issueToken } from "./tokens.ts";

export const LINK_PATH = "/desk/sign-in/link";

const OWN_LINK_MS = 15 * 60_000;
const INVITATION_DAYS = 7;
/** For this long, the browser that used a link may send it again, as a double click does. */
const REPEAT_MS = 5 * 60_000;
/** An expired link is remembered for this long, so that its page can say what became of it. */
const REMEMBERED_MS = 30 * DAY_MS;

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
async function issueInvitation(
  write: Write,
  operator: Operator,
  { expires_at, days = INVITATION_DAYS }: { expires_at?: string; days?: number },
): Promise<WriteResult<SignInLink>> {
  const { tx, now, actor } = write;
  const expiry = expires_at === undefined ? later(now, days * DAY_MS) : futureTime(expires_at, now);
  const { id } = await issueToken(tx, now, { ...firstGrant(operator, actor.token_id), sign_in: "invitation" });
  return { ...(await issueLink(write, id, expiry)), effect: [{ event: "invited", id }] };
}

/** Always a new person: a name that is taken may be someone else's. */
export const invite = defineWrite(OPERATIONS.invite, {
  name: "invite",
  async run(write, { operator, role, ...lifetime }) {
    const name = operator.trim();
    const namesake = await findVerifiedOperator(write.tx, name);
    if (namesake) {
      throw new Refusal(
        "name_in_use",
        `${namesake.id} has this name already. Give a new person another name. For the same person, press New link under People, or run \`casebook operator link ${namesake.id}\`.`,
      );
    }
    return issueInvitation(write, await addOperator(write.journal, { name, role, verified: true }), lifetime);
  },
});

/** The admin vouches for them anew, which lets back in someone who was removed or whose access had lapsed. */
export const inviteAgain = defineWrite(OPERATIONS.inviteAgain, {
  name: "invite_again",
  async run(write, lifetime, id) {
    if (id === LOCAL.operator_id)
      throw new Refusal("invalid_input", "`casebook desk` prints the built-in admin's link.");
    const operator = await requireOperator(write, id);
    if (operator.blocked) throw new Refusal("operator_blocked", `${id} is blocked. Unblock them first.`);
    await updateOperator(write.tx, id, {
      removed: false,
      access_until: operator.access_until && accessUntil(write.now),
    });
    return issueInvitation(write, operator, lifetime);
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

/** Whether a link is used up, and by the sign-in that `actor` acts with. */
export async function wasLinkUsedBy({ store }: Services, secret: string, actor: Actor): Promise<boolean> {
  const link = await findLink(store.db, hashToken(secret));
  return Boolean(link?.used_at) && link?.token_id === actor.token_id;
}

/**
 * Under the lock that every write takes, so that of two browsers only one gets in. The session's secret follows from
 * the link and the browser's cookie, so a browser that dropped the first reply gets the same session from the second.
 */
export async function redeemLink({ store, clock }: Services, link: string, cookie: string): Promise<NewSession> {
  const secret = derive(link, `session ${cookie}`).toString("base64url");
  const { value } = await transact(store, clock, async ({ tx, now }) => {
    const usedAt = (await findLink(tx, hashToken(link)))?.used_at;
    const started = usedAt && now < later(usedAt, REPEAT_MS) && (await findSession(tx, hashToken(secret)));
    if (started) return { secret, actor: await actorBehind(tx, started.token_id, now) };
    const actor = await actorOfLink(tx, link, now);
    await markLinkUsed(tx, hashToken(link), now);
    return startSession(tx, actor, new Date(now), { secret });
  });
  return value;
}
