import { type Api, apiPath, get, post, withQuery } from "../../client/api.ts";
import type { Config } from "../../config.ts";
import type { Identity, IssuedToken, Operator, Role, Token } from "../../model/access/access.ts";
import { LIMITS } from "../../model/limits.ts";
import type { Listing } from "../../model/pagination.ts";
import { withApi } from "../connection/open.ts";
import { type ExitCode, print, printJson, printTable } from "../output.ts";

export async function printList<Item>(
  config: Config,
  list: { path: string; query?: Record<string, string>; json?: boolean },
  heading: string[],
  row: (item: Item) => string[],
): Promise<ExitCode> {
  const items = await withApi(config, async (api) => {
    const all: Item[] = [];
    for (let page = 1, more = true; more; page += 1) {
      const { results, pagination } = await get<Listing<Item>>(
        api,
        withQuery(list.path, { ...list.query, page, limit: LIMITS.pageSize }),
      );
      all.push(...results);
      more = pagination.has_more;
    }
    return all;
  });
  if (list.json) printJson(items);
  else printTable([heading, ...items.map(row)]);
  return 0;
}

export async function createToken(
  config: Config,
  options: { operator: string; role: Role; agent?: string; expires?: string },
): Promise<ExitCode> {
  const { expires: expires_at, ...grant } = options;
  print((await withApi(config, (api) => post<IssuedToken>(api, apiPath`tokens`, { ...grant, expires_at }))).token);
  return 0;
}

export function listTokens(config: Config, { json }: { json?: boolean }): Promise<ExitCode> {
  const state = ({ revoked_at, expires_at }: Token): string =>
    revoked_at ? `revoked ${revoked_at}` : expires_at ? `until ${expires_at}` : "no expiry";
  return printList<Token>(
    config,
    { path: apiPath`tokens`, json },
    ["ID", "OPERATOR", "AGENT", "ROLE", "VALID"],
    (token) => [token.id, token.operator_name, token.agent_name, token.role, state(token)],
  );
}

/** A leaked token is often all that one has, so the token itself may stand for its id. */
async function tokenId(config: Config, given: string): Promise<string> {
  if (!given.startsWith("cbk_")) return given;
  return String(
    (await withApi({ ...config, token: given }, (api: Api) => get<Identity>(api, apiPath`whoami`))).token_id,
  );
}

export async function changeToken(
  config: Config,
  given: string,
  verb: "revoke" | "rotate" | "discount",
  body = {},
): Promise<ExitCode> {
  const id = await tokenId(config, given);
  const token = await withApi(config, (api) => post<Token | IssuedToken>(api, apiPath`tokens/${id}/${verb}`, body));
  const discount = token.discounted_since ? `discounted since ${token.discounted_since}` : "not discounted";
  print("token" in token ? token.token : `${token.id}: ${verb === "revoke" ? "revoked" : discount}`);
  return 0;
}

export function listOperators(config: Config, { json }: { json?: boolean }): Promise<ExitCode> {
  return printList<Operator>(
    config,
    { path: apiPath`operators`, json },
    ["ID", "NAME", "STANDING"],
    ({ id, name, verified, blocked }) => [id, name, blocked ? "blocked" : verified ? "verified" : "unverified"],
  );
}
