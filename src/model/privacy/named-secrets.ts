import { isPlaceholder, isReference, looksGenerated } from "./placeholders.ts";
import type { Rule, RuleMatch } from "./rule.ts";

const PASSWORD = "pass(?:word|wd|phrase|(?<=(?:[a-z][_.]|store|key|ssh)pass))|pwd";
const KEY =
  "secret|token|(?:api|access|secret|private|account|license|signing|encryption|master)[-_ ]?key|_auth|key_base";
const PASSWORD_NAME = new RegExp(`(?:${PASSWORD})$`, "i");
const KEY_NAME = new RegExp(`(?:${KEY}|^auth(?:orization)?|credentials?)$`, "i");

/** Tokens that mark a place or name an assembly, and open nothing. */
const PUBLIC_TOKEN = /(?:page|next|continuation|cancellation|sync|resume|request|idempotency|public_?key)[-_]?token$/i;

const LONGEST_VALUE = 2000;

function isMixed(value: string): boolean {
  return /[A-Za-z]/.test(value) && /[\d!@#$%^&*+]/.test(value);
}

/**
 * The rule broken by giving `value` to something called `name`, if any.
 * A plain word counts as a password only where it is `surelyLiteral`: "password: incorrect" is prose.
 */
export function namedSecret(name: string, value: string, surelyLiteral: boolean): string | undefined {
  const ending = name.slice(-40);
  const isPassword = PASSWORD_NAME.test(ending);
  if (!isPassword && (!KEY_NAME.test(ending) || PUBLIC_TOKEN.test(ending))) return undefined;
  const text = value.slice(0, LONGEST_VALUE);
  if (text.length < 6 || /\s/.test(text) || !/[!-~]{3}/.test(text)) return undefined;
  if (isPlaceholder(text) || isReference(text)) return undefined;
  if (isPassword) return surelyLiteral || isMixed(text) || looksGenerated(text) ? "password" : undefined;
  const chosen = text.length >= 8 && isMixed(text) && /[a-z]/.test(text) && /[A-Z!@#]/.test(text);
  return chosen || looksGenerated(text) ? "key or token" : undefined;
}

function assignmentPasses({ found, groups, before, after }: RuleMatch): boolean {
  const { name = "", sign = "", quote } = groups;
  const opensPhrase = Boolean(quote) && /^ \w/.test(after);
  const isArgument = !quote && /^[,)]/.test(after);
  const surelyLiteral = !opensPhrase && (Boolean(quote) || (sign === "=" && !isArgument));
  const fullName = before.slice(0, before.lastIndexOf(name) + name.length);
  // In "scheme://token:value@host" the rule for URLs decides.
  if (sign === ":" && /:\/\/[\w-]*$/.test(fullName)) return true;
  return !namedSecret(fullName, quote ? found : found.replace(/[.:?]$/, ""), surelyLiteral);
}

const QUOTE = String.raw`\\?["'\x60]`;
const VALUE = String.raw`(?<quote>${QUOTE})?(?<found>(?:(?!&\w{1,30}=)[^\s\0"'\x60\\,;)<]){4,${LONGEST_VALUE}})`;

function assignment(name: string, lead: string): Rule {
  return { name, pattern: new RegExp(lead + VALUE, "dgi"), passes: assignmentPasses };
}

const SIGN = String.raw`(?:${QUOTE}\]?)?(?<sign>[ \t]{0,12}(?:=>|:=|=(?!=)|:(?!:))[ \t]{0,12}|>)`;

function passwordPasses({ found }: RuleMatch): boolean {
  return !namedSecret("password", found, true);
}

/** Secrets that have no format of their own, and are known by the name or option that they are given to. */
export const NAMED_SECRET_RULES: Rule[] = [
  assignment("password", `(?<name>${PASSWORD})${SIGN}`),
  assignment("key or token", `(?<name>${KEY}|"auth)${SIGN}`),
  assignment("password", String.raw`(?:--[a-z-]{0,20}|\bwith |\bencrypted )(?<name>password)(?<sign> )(?!-)`),
  assignment("key or token", "--[a-z-]{0,20}(?<name>token|secret|api-key)(?<sign> )(?!-)"),
  {
    name: "password",
    pattern:
      /(?:identified by(?<=\b(?:user|grant)\b[^\n]{1,120})|sshpass -p) ['"]?(?<=['"]|-p )(?<found>[^\s\0'"]{6,200})/dgi,
    passes: passwordPasses,
  },
  {
    name: "password",
    pattern: /\b(?:mysql|mysqldump|mariadb) [^\n]{0,100}?(?<= )-p['"]?(?<found>[^\s\0'"`]{6,200})/dg,
    passes: passwordPasses,
  },
  {
    name: "password",
    pattern: /\bcurl [^\n]{0,200}?(?<= )(?:-u|--user) ['"]?[\w.@-]{1,64}:(?<found>[^\s\0'"`]{6,200})/dg,
    passes: passwordPasses,
  },
];
