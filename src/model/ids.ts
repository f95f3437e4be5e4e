import { hash, randomBytes } from "node:crypto";

export function newId(prefix: string): string {
  return `${prefix}_${randomBytes(10).toString("hex")}`;
}

/** A readable id for a record that was sent without one. The random end keeps equal titles apart. */
export function idFromTitle(title: string, suffix = randomBytes(4).toString("hex")): string {
  const words =
    title
      .normalize("NFKD")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return [words.join("-").slice(0, 60).replace(/-$/, "") || "record", suffix].join("-");
}

export function newToken(): string {
  return `cbk_${randomBytes(32).toString("base64url")}`;
}

/** A token is 256 random bits, so a fast hash without salt is enough. */
export function hashToken(token: string): string {
  return hash("sha256", token);
}
