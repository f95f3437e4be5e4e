import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";
import { onCleanup } from "./stores.ts";

const CLIENT = { client_id: "casebook", client_secret: "a-secret for+tests" };

const newKey = (kid = randomUUID()) => ({
  ...generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" }),
  kid,
});

/**
 * A real OpenID Connect provider on loopback. It signs in whoever `next` names, with no form, or refuses when that is
 * null. `intercept` may answer a request in its place, or leave it hanging.
 */
export async function startProvider() {
  const accounts = new Map();
  let provider: Provider;
  let key = newKey();
  let redirectUris = [];

  const build = () => {
    provider = new Provider(self.issuer, {
      clients: [{ ...CLIENT, redirect_uris: redirectUris }],
      jwks: { keys: [key] },
      cookies: { keys: ["for tests"] },
      claims: { email: ["email", "email_verified"], profile: ["name", "preferred_username"], groups: ["groups"] },
      features: { devInteractions: { enabled: false } },
      ttl: { Interaction: 60, Session: 60, Grant: 60, AccessToken: 60, IdToken: 60 },
      findAccount: (_context, accountId) => ({ accountId, claims: () => accounts.get(accountId) }),
    });
  };

  const interact = async (request, response) => {
    if (!self.next) return provider.interactionFinished(request, response, { error: "access_denied" });
    const accountId = self.next.sub;
    accounts.set(accountId, self.next);
    const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope((await provider.interactionDetails(request, response)).params.scope);
    return provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  };

  const server = createServer((request, response) => {
    if (self.intercept?.(request, response)) return;
    void (request.url.startsWith("/interaction/") ? interact : provider.callback())(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onCleanup(() => server.close().closeAllConnections());

  const self = {
    issuer: `http://127.0.0.1:${server.address().port}`,
    next: null,
    intercept: undefined,
    settings: (allow: string) => ({
      CASEBOOK_OIDC_ISSUER: self.issuer,
      CASEBOOK_OIDC_CLIENT_ID: CLIENT.client_id,
      CASEBOOK_OIDC_CLIENT_SECRET: CLIENT.client_secret,
      CASEBOOK_OIDC_ALLOW: allow,
    }),
    register(origin: string) {
      redirectUris = [...redirectUris, `${origin}/desk/sign-in/callback`];
      build();
    },
    changeKeys() {
      key = newKey();
      build();
    },
    /** A key with the id of the one in use, which did not sign anything. */
    strangersKeys() {
      const { kty, n, e, kid } = newKey(key.kid);
      return { keys: [{ kty, n, e, kid }] };
    },
    /** Follows the provider's redirects as a fresh browser would, and returns the path that it sends the browser back to. */
    async visit(address: string) {
      const cookies = [];
      let url = new URL(address);
      while (url.origin === self.issuer) {
        const reply = await fetch(url, { redirect: "manual", headers: { cookie: cookies.join("; ") } });
        cookies.unshift(...reply.headers.getSetCookie().map((line) => line.split(";")[0]));
        if (!reply.headers.has("location")) throw new Error(await reply.text());
        url = new URL(reply.headers.get("location"), url);
      }
      return url.pathname + url.search;
    },
  };
  return self;
}
