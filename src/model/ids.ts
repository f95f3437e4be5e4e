import { hash, randomBytes } from "node:crypto";

export function newId(prefix: string): string {
  return `${prefix}_${randomBytes(10).toString("hex")}`;
}

/** Latin letters that Unicode does not take apart into a plain letter and its accent. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  đ: "d",
  ð: "d",
  ł: "l",
  þ: "th",
  ı: "i",
};

/** The first words of `text` in small ASCII letters, without accents, and joined by dashes. */
export function slugOf(text: string): string {
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}|['’]/gu, "")
    .replace(/[ßæœøđðłþı]/g, (letter) => PLAIN_LETTERS[letter] ?? "");
  const words = (plain.match(/[a-z\d]+/g) ?? []).join("-");
  return words.length > 60 ? words.slice(0, 61).replace(/-[a-z\d]*$|.$/, "") : words;
}

/** A readable id for a record that was sent without one. The random end keeps equal titles apart. */
export function idFromTitle(title: string, suffix = randomBytes(4).toString("hex")): string {
  return `${slugOf(title) || "record"}-${suffix}`;
}

/** 256 random bits, as 43 characters that are safe in a cookie and an address. */
export function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

export function newToken(): string {
  return `cbk_${newSecret()}`;
}

/** A token is 256 random bits, so a fast hash without salt is enough. */
export function hashToken(token: string): string {
  return hash("sha256", token);
}
