import * as oidc from "openid-client";
import type { ProviderConfig } from "../../config.ts";
import type { Claims } from "../../model/access/admission.ts";
import { Refusal } from "../../model/errors.ts";

const TIMEOUT_SECONDS = 5;

/** What ties the provider's answer to the browser that asked. */
export interface SignInAttempt {
  state: string;
  nonce: string;
  verifier: string;
}

export interface ProviderIdentity {
  issuer: string;
  subject: string;
  claims: Claims[];
}

/** Its `cause` is for the log, where an admin can see what is wrong with the provider or the settings. */
function providerRefusal(error: unknown): never {
  // Only a code is repeated. The description comes from an address, which anyone can write.
  const refusal =
    error instanceof oidc.AuthorizationResponseError || error instanceof oidc.ResponseBodyError
      ? new Refusal(
          "sign_in_refused",
          `The provider refused the sign-in (${/^[a-z_]{1,40}$/.exec(error.error) ?? "error"}).`,
        )
      : new Refusal("provider_unavailable", "The provider did not answer in time, or its answer could not be trusted.");
  throw Object.assign(refusal, { cause: error });
}

/** Providers differ in how they decode a Basic header, so the secret goes in the body wherever that is offered. */
function clientAuthentication(secret: string): oidc.ClientAuth {
  return (server, ...request) => {
    const inBody = server.token_endpoint_auth_methods_supported?.includes("client_secret_post");
    return (inBody ? oidc.ClientSecretPost : oidc.ClientSecretBasic)(secret)(server, ...request);
  };
}

/** Asked afresh each time. People sign in seldom, and a provider's new keys and addresses then hold at once. */
function discover({ issuer, clientId, clientSecret }: ProviderConfig): Promise<oidc.Configuration> {
  const url = new URL(issuer);
  const execute = [oidc.enableNonRepudiationChecks, ...(url.protocol === "http:" ? [oidc.allowInsecureRequests] : [])];
  const options = { execute, timeout: TIMEOUT_SECONDS };
  return oidc.discovery(url, clientId, undefined, clientAuthentication(clientSecret), options);
}

/** Where to send the browser. The provider sends it back to `callback`. */
export async function beginAtProvider(
  provider: ProviderConfig,
  callback: string,
): Promise<{ url: string; attempt: SignInAttempt }> {
  const client = await discover(provider).catch(providerRefusal);
  const attempt = { state: oidc.randomState(), nonce: oidc.randomNonce(), verifier: oidc.randomPKCECodeVerifier() };
  // Some providers refuse a scope that they do not know.
  const asksForGroups =
    provider.allow.groups.length > 0 && client.serverMetadata().scopes_supported?.includes("groups");
  const url = oidc.buildAuthorizationUrl(client, {
    redirect_uri: callback,
    scope: `openid profile email${asksForGroups ? " groups" : ""}`,
    state: attempt.state,
    nonce: attempt.nonce,
    code_challenge: await oidc.calculatePKCECodeChallenge(attempt.verifier),
    code_challenge_method: "S256",
  });
  return { url: url.href, attempt };
}

async function exchange(provider: ProviderConfig, answer: URL, attempt: SignInAttempt): Promise<ProviderIdentity> {
  const client = await discover(provider);
  const checks = { expectedState: attempt.state, expectedNonce: attempt.nonce, pkceCodeVerifier: attempt.verifier };
  const tokens = await oidc.authorizationCodeGrant(client, answer, checks);
  const idToken = tokens.claims();
  if (!idToken) throw new Error("the provider sent no ID token");
  const hasUserInfo = client.serverMetadata().userinfo_endpoint !== undefined;
  const more = hasUserInfo ? [await oidc.fetchUserInfo(client, tokens.access_token, idToken.sub)] : [];
  return { issuer: idToken.iss, subject: idToken.sub, claims: [idToken, ...more] };
}

/** Who came back, by the address that the provider sent them to. */
export function identifyAtProvider(
  provider: ProviderConfig,
  answer: URL,
  attempt: SignInAttempt,
): Promise<ProviderIdentity> {
  return exchange(provider, answer, attempt).catch(providerRefusal);
}
