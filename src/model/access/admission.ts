import { z } from "zod";

/** Who may sign in through the provider. */
export interface AllowList {
  anyone: boolean;
  domains: string[];
  groups: string[];
}

const DOMAIN = /^@?((?:[a-z0-9-]+\.)+[a-z0-9-]+)$/i;
/** Where people can make groups, one could be named after a domain. So an entry is one or the other, never both. */
const GROUP = /^(?:group:(.+)|([^.@*]+))$/;

export const AllowSetting = z
  .string()
  .transform((text) =>
    text
      .split(",")
      .map((entry) => entry.trim())
      .filter(Boolean),
  )
  .refine(
    (entries) =>
      entries.length > 0 && entries.every((entry) => entry === "*" || DOMAIN.test(entry) || GROUP.test(entry)),
    "must list, with commas between, e-mail domains such as example.com, groups such as engineering or group:eng.all, or *",
  )
  .transform(
    (entries): AllowList => ({
      anyone: entries.includes("*"),
      domains: entries.flatMap((entry) => DOMAIN.exec(entry)?.[1]?.toLowerCase() ?? []),
      groups: entries.flatMap((entry) => GROUP.exec(entry)?.slice(1).find(Boolean) ?? []),
    }),
  );

/** What a provider says of a person, in its ID token or at its userinfo endpoint. */
export type Claims = Record<string, unknown>;

function isListed({ domains, groups }: AllowList, claims: Claims): boolean {
  const { email, email_verified } = claims;
  // Some providers send the flag as text.
  const domain = typeof email === "string" && String(email_verified) === "true" && /@([^@]+)$/.exec(email)?.[1];
  const memberOf = [claims.groups].flat();
  return (domain && domains.includes(domain.toLowerCase())) || groups.some((group) => memberOf.includes(group));
}

/** Each source is judged by itself, so that one's `email_verified` never vouches for the other's address. */
export function admissionOf(allow: AllowList, sources: Claims[]): "verified" | "unverified" | "refused" {
  if (sources.some((claims) => isListed(allow, claims))) return "verified";
  return allow.anyone ? "unverified" : "refused";
}

/** The names that a person might go by, the best first. A name is public, so none holds a whole e-mail address. */
export function namesIn(sources: Claims[]): string[] {
  const given = ["name", "preferred_username", "email"].flatMap((key) => sources.map((claims) => claims[key]));
  return given.flatMap((name) => (typeof name === "string" ? name.replace(/@.*/s, "").trim().slice(0, 90) : []));
}
