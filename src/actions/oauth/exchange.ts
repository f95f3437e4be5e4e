import OAuth2Server from "@node-oauth/oauth2-server";
import { lowerRole, type Role } from "../../model/access/access.ts";
import { later } from "../../model/access/credential.ts";
import { canonicalResource, isForApi, scopesOf, TOKEN_PREFIXES } from "../../model/access/oauth.ts";
import { ERRORS, Refusal } from "../../model/errors.ts";
import { hashToken, newSecret } from "../../model/ids.ts";
import type { JsonObject } from "../../model/json.ts";
import { DAY_MS } from "../../model/times.ts";
import {
  type CodeRow,
  findCode,
  findOAuthToken,
  insertOAuthTokens,
  type OAuthTokenRow,
  saveGrantOfCode,
  spendCode,
  spendRefreshToken,
} from "../../store/access/oauth.ts";
import { issueOwnToken } from "../access/own-tokens.ts";
import { actorBehind } from "../access/sessions.ts";
import type { Services } from "../services.ts";
import { commitWrite, type Write } from "../write/commit-write.ts";
import { endGrant } from "./grants.ts";
import {
  ACCESS_SECONDS,
  type Model,
  type OAuthParameters,
  oauthServer,
  protocolError,
  wrongResource,
} from "./library.ts";

/** Two windows of one client can refresh at once. A second use after this long is taken for theft. */
const RACE_MS = 30_000;
const SPENT_KEPT_MS = 14 * DAY_MS;

type Tokens = { accessToken: string; refreshToken?: string; scope: string[] };
type Grant = Pick<OAuthTokenRow, "grant_id" | "client_id" | "resource">;

interface Exchange {
  services: Services;
  requestId: string;
  parameters: OAuthParameters;
  now: string;
}

/** Writes as a grant or as a person's sign-in. Where that has ended, the client is told to ask again. */
async function writeAs(
  { services, requestId, now }: Exchange,
  tokenId: string | null,
  work: (write: Write) => Promise<Tokens>,
): Promise<Tokens> {
  try {
    const caller = { actor: await actorBehind(services.store.db, tokenId, now), requestId };
    const prepare = async () => async (write: Write) => ({ reply: await work(write) });
    return (
      await commitWrite<Tokens>(services, caller, { name: "oauth", role: "reader", inputDigest: () => "", prepare })
    ).reply;
  } catch (error) {
    const isFinal = error instanceof Refusal && ERRORS[error.code][0] < 429;
    throw isFinal ? new OAuth2Server.InvalidGrantError(error.message) : error;
  }
}

async function newTokens({ tx, now }: Write, { grant_id, client_id, resource }: Grant, role: Role): Promise<Tokens> {
  const [accessToken, refreshToken] = [TOKEN_PREFIXES.access + newSecret(), TOKEN_PREFIXES.refresh + newSecret()];
  const grant = { grant_id, client_id, resource };
  await insertOAuthTokens(
    tx,
    [
      { ...grant, kind: "access", hash: hashToken(accessToken), expires_at: later(now, ACCESS_SECONDS * 1000) },
      { ...grant, kind: "refresh", hash: hashToken(refreshToken) },
    ],
    now,
  );
  return { accessToken, refreshToken, scope: scopesOf(role) };
}

function assertSameResource({ parameters: { resource } }: Exchange, allowed: string): void {
  if (resource && canonicalResource(resource) !== allowed) throw wrongResource(`Access was given only to ${allowed}`);
}

function grantFor(exchange: Exchange, code: CodeRow, clientName: string): Promise<Tokens> {
  return writeAs(exchange, code.token_id, async (write) => {
    const { id, token, role } = await issueOwnToken(write, clientName, lowerRole(code.role, write.actor.role));
    await saveGrantOfCode(write.tx, code.hash, id);
    if (isForApi(code.resource)) return { accessToken: token, scope: scopesOf(role) };
    return newTokens(write, { ...code, grant_id: id }, role);
  });
}

function codeModel(exchange: Exchange): Model {
  const { services, now } = exchange;
  const { db } = services.store;
  return {
    async getAuthorizationCode(authorizationCode) {
      const code = await findCode(db, hashToken(authorizationCode));
      if (!code || code.expires_at <= now) return undefined;
      return {
        authorizationCode,
        expiresAt: new Date(code.expires_at),
        redirectUri: code.redirect_uri,
        codeChallenge: code.code_challenge,
        codeChallengeMethod: "S256",
        client: { id: code.client_id, grants: [] },
        user: { code },
      };
    },
    // A second use is refused only once its verifier has passed. Else anyone who saw the code could end the grant.
    async revokeAuthorizationCode({ user }) {
      user.isFirstUse = await spendCode(db, user.code.hash, now);
      return true;
    },
    async saveToken({ accessTokenExpiresAt }, client, user) {
      const code: CodeRow = user.code;
      if (!user.isFirstUse) {
        if (code.grant_id) await endGrant(services, code.grant_id);
        throw new OAuth2Server.InvalidGrantError("Invalid grant: authorization code was used before");
      }
      assertSameResource(exchange, code.resource);
      const tokens = await grantFor(exchange, code, client.name);
      return { ...tokens, ...(tokens.refreshToken && { accessTokenExpiresAt }), client, user };
    },
  };
}

function refreshModel(exchange: Exchange): Model {
  const { services, now } = exchange;
  return {
    async getRefreshToken(refreshToken) {
      const token = await findOAuthToken(services.store.db, hashToken(refreshToken));
      return (
        token?.kind === "refresh" && { refreshToken, client: { id: token.client_id, grants: [] }, user: { token } }
      );
    },
    // It is spent in the transaction that stores the next one, so that a refusal or a fault leaves it good.
    revokeToken: async () => true,
    async saveToken({ accessTokenExpiresAt }, client, user) {
      const token: OAuthTokenRow = user.token;
      if (token.used_at && later(token.used_at, RACE_MS) < now) await endGrant(services, token.grant_id);
      assertSameResource(exchange, token.resource);
      const tokens = await writeAs(exchange, token.grant_id, async (write) => {
        if (!(await spendRefreshToken(write.tx, token.hash, now, later(now, SPENT_KEPT_MS))))
          throw new OAuth2Server.InvalidGrantError("Invalid grant: refresh token was used before");
        return newTokens(write, token, write.actor.role);
      });
      return { ...tokens, accessTokenExpiresAt, client, user };
    },
  };
}

/** The token endpoint: a code or a refresh token for new tokens. */
export async function exchangeForTokens(
  services: Services,
  requestId: string,
  // The person chose the scope, and the reply names it. Clients repeat the wider one that they had asked for.
  { scope: _asked, ...parameters }: OAuthParameters,
  headers: Record<string, string>,
): Promise<{ status: number; body: JsonObject }> {
  const exchange = { services, requestId, parameters, now: services.clock().toISOString() };
  const model = parameters.grant_type === "refresh_token" ? refreshModel(exchange) : codeModel(exchange);
  const response = new OAuth2Server.Response();
  try {
    const request = new OAuth2Server.Request({ method: "POST", headers, query: {}, body: parameters });
    await oauthServer(services, model).token(request, response);
    return { status: 200, body: response.body };
  } catch (thrown) {
    const { code, name, message } = protocolError(thrown);
    return { status: code, body: { error: name, error_description: message } };
  }
}
