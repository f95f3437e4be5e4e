import { DisplayName, LOCAL, lowerRole, type Operator } from "../../model/access/access.ts";
import { type AllowList, admissionOf, type Claims, namesIn } from "../../model/access/admission.ts";
import { Refusal } from "../../model/errors.ts";
import { newId } from "../../model/ids.ts";
import { scanValue } from "../../model/privacy/scan.ts";
import { saveIdentity, tokenOfIdentity } from "../../store/access/identities.ts";
import { findVerifiedOperator, saveOperator } from "../../store/access/operators.ts";
import { findCredential } from "../../store/access/tokens.ts";
import { type Journal, transact } from "../../store/write/journal.ts";
import type { Services } from "../services.ts";
import { verifyOperator } from "./operators.ts";
import type { ProviderIdentity } from "./provider.ts";
import { actorBehind, type NewSession, startSession } from "./sessions.ts";
import { firstGrant, issueToken } from "./tokens.ts";

async function displayName(claims: Claims[]): Promise<string> {
  for (const name of namesIn(claims)) {
    if (DisplayName.safeParse(name).success && (await scanValue(name)).length === 0) return name;
  }
  return "Member";
}

/** A name proves nothing, so a newcomer never becomes the operator who has it already, and is numbered instead. */
async function newOperator({ tx, now }: Journal, wanted: string, verified: boolean): Promise<Operator> {
  let name = wanted;
  for (let number = 2; await findVerifiedOperator(tx, name); number += 1) name = `${wanted} (${number})`;
  const operator = { id: newId("op"), name, verified, blocked: false, created_at: now };
  await saveOperator(tx, operator);
  return operator;
}

/** The token that stands for this person. A revoked one is replaced, since only a block keeps someone out. */
async function tokenFor(
  journal: Journal,
  { issuer, subject }: ProviderIdentity,
  name: string,
  verified: boolean,
): Promise<string> {
  const { tx, now } = journal;
  const knownId = await tokenOfIdentity(tx, issuer, subject);
  const known = knownId ? (await findCredential(tx, "id", knownId))?.token : undefined;
  if (known && !known.revoked_at) return known.id;
  const grant = known
    ? { ...known, role: lowerRole(known.role, "contributor") }
    : firstGrant(await newOperator(journal, name, verified), "contributor");
  const { id } = await issueToken(tx, now, { ...grant, sign_in: "provider" });
  await saveIdentity(tx, { issuer, subject, token_id: id });
  return id;
}

/** Signs in someone whom the provider has identified, if the settings let them in. */
export async function admitIdentity(
  services: Services,
  allow: AllowList,
  identity: ProviderIdentity,
  requestId: string,
): Promise<NewSession> {
  const admission = admissionOf(allow, identity.claims);
  if (admission === "refused") {
    throw new Refusal(
      "sign_in_refused",
      "Your account has no verified e-mail address or group that this Casebook lets in.",
    );
  }
  const name = await displayName(identity.claims);
  const { value: session } = await transact(services.store, services.clock, async (journal) => {
    const { tx, now } = journal;
    const tokenId = await tokenFor(journal, identity, name, admission === "verified");
    return startSession(tx, await actorBehind(tx, tokenId, now), new Date(now));
  });
  // They first came in by `*`, and have joined a listed group since. If their name is taken by now, an admin decides.
  if (admission === "verified" && !session.actor.verified) {
    await verifyOperator
      .perform(services, { actor: LOCAL, requestId }, session.actor.operator_id, {})
      .catch((error: unknown) => {
        if (!(error instanceof Refusal && error.code === "name_in_use")) throw error;
      });
  }
  return session;
}
