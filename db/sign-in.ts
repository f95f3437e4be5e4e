import { index, pgTable, text } from "drizzle-orm/pg-core";
import { tokens } from "./schema.ts";

// What is true of one running service, and soon out of date. An export leaves all of it out.

const credential = () => ({
  hash: text().primaryKey(),
  /** The token whose operator and role it has. Null for the built-in admin. */
  token_id: text().references(() => tokens.id),
  expires_at: text().notNull(),
});

export const sessions = pgTable("sessions", credential(), (table) => [
  index("sessions_by_token").on(table.token_id),
  index("sessions_by_expiry").on(table.expires_at),
]);

export const signInLinks = pgTable("sign_in_links", { ...credential(), used_at: text() }, (table) => [
  index("sign_in_links_by_token").on(table.token_id),
]);

/** What someone typed before signing in. It is encrypted with a key that only their browser has. */
export const heldForms = pgTable("held_forms", {
  hash: text().primaryKey(),
  sealed: text().notNull(),
  expires_at: text().notNull(),
});

/** Apart from `tokens`, so that noting a use never waits for a write that has locked the token. */
export const tokenUses = pgTable("token_uses", { token_id: text().primaryKey(), at: text().notNull() });
