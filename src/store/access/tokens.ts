import { and, count, eq, getTableColumns, gt, inArray, isNull, or, sql } from "drizzle-orm";
import { operators, tokens } from "../../../db/schema.ts";
import { signInLinks, tokenUses } from "../../../db/sign-in.ts";
import type { ListedToken, LiveToken, Token } from "../../model/access/access.ts";
import { offsetOf, type PageRequest } from "../../model/pagination.ts";
import { type Db, prepared } from "../engine/sql.ts";

const { hash: _hash, ...shown } = getTableColumns(tokens);
const TOKEN = { ...shown, operator_name: operators.name };
const LISTED = { ...TOKEN, last_used_at: tokenUses.at };
const USE = eq(tokenUses.token_id, tokens.id);
const OWNER = eq(operators.id, tokens.operator_id);

const UNOPENED_INVITATION = and(
  eq(signInLinks.token_id, tokens.id),
  eq(tokens.sign_in, "invitation"),
  isNull(signInLinks.used_at),
);

export interface Credential {
  token: Token;
  verified: boolean;
  blocked: boolean;
}

const credentialQuery = (column: "hash" | "id") =>
  prepared((db) =>
    db
      .select({ token: TOKEN, verified: operators.verified, blocked: operators.blocked })
      .from(tokens)
      .innerJoin(operators, OWNER)
      .where(eq(tokens[column], sql.placeholder("value")))
      .prepare(`credential_by_${column}`),
  );

const QUERIES = { hash: credentialQuery("hash"), id: credentialQuery("id") };

export async function findCredential(db: Db, by: "hash" | "id", value: string): Promise<Credential | undefined> {
  const [credential] = await QUERIES[by](db).execute({ value });
  return credential;
}

export async function insertToken(tx: Db, { operator_name: _, ...token }: Token, hash: string): Promise<void> {
  await tx.insert(tokens).values({ ...token, hash });
}

export async function updateToken(
  tx: Db,
  id: string,
  change: Partial<Pick<Token, "revoked_at" | "discounted_since" | "role">>,
): Promise<void> {
  await tx.update(tokens).set(change).where(eq(tokens.id, id));
}

export async function saveTokenUse(db: Db, token_id: string, at: string): Promise<void> {
  await db.insert(tokenUses).values({ token_id, at }).onConflictDoUpdate({ target: tokenUses.token_id, set: { at } });
}

export async function pageOfTokens(db: Db, page: PageRequest): Promise<{ total: number; items: ListedToken[] }> {
  const [counted] = await db.select({ total: count() }).from(tokens);
  const all = db
    .select(LISTED)
    .from(tokens)
    .innerJoin(operators, OWNER)
    .leftJoin(tokenUses, USE)
    .orderBy(tokens.created_at, tokens.id);
  return { total: counted?.total ?? 0, items: await all.offset(offsetOf(page)).limit(page.limit) };
}

/** The tokens of these operators that are neither revoked nor expired, oldest first. */
export function liveTokensOf(db: Db, operatorIds: string[], now: string): Promise<LiveToken[]> {
  const isLive = and(isNull(tokens.revoked_at), or(isNull(tokens.expires_at), gt(tokens.expires_at, now)));
  return db
    .select({ ...LISTED, link_expires_at: signInLinks.expires_at })
    .from(tokens)
    .innerJoin(operators, OWNER)
    .leftJoin(tokenUses, USE)
    .leftJoin(signInLinks, UNOPENED_INVITATION)
    .where(and(inArray(tokens.operator_id, operatorIds), isLive))
    .orderBy(tokens.created_at, tokens.id);
}
