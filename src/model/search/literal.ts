import { escapeRegExp } from "../text.ts";
import { fold } from "./terms.ts";

/** Past the last of the Latin, Greek and Cyrillic letters that take accents. */
const END_OF_ALPHABETS = 0x2000;

let variants: Map<string, string[]> | undefined;

/** The letters that fold as this one does. */
function variantsOf(letter: string): string[] {
  if (!variants) {
    variants = new Map();
    for (let code = 0; code < END_OF_ALPHABETS; code += 1) {
      const one = String.fromCharCode(code);
      if (/\p{L}/u.test(one)) variants.set(fold(one), [...(variants.get(fold(one)) ?? []), one]);
    }
  }
  return variants.get(fold(letter)) ?? [];
}

export interface LiteralRules {
  wholeWords: boolean;
  anyAccent: boolean;
}

/** Letter case is spelt out, since under the C locale Postgres ignores it only for ASCII. */
function letterPattern(letter: string, anyAccent: boolean): string {
  const upper = letter.toUpperCase();
  const alike = variantsOf(letter).filter((other) => anyAccent || other.toUpperCase() === upper);
  const cases = [letter.toLowerCase(), upper].filter(({ length }) => length === 1);
  return letter.length > 1 ? letter : `[${[...new Set([letter, ...cases, ...alike])].join("")}]`;
}

/** A pattern for `literal` that Postgres and JavaScript read alike. */
export function literalPattern(literal: string, { wholeWords, anyAccent }: LiteralRules): string {
  const before = wholeWords && /^[A-Za-z0-9]/.test(literal) ? "(?<![A-Za-z0-9])" : "";
  const after = wholeWords && /[A-Za-z0-9]$/.test(literal) ? "(?![A-Za-z0-9])" : "";
  const escaped = escapeRegExp(literal);
  return before + escaped.replace(/\p{L}/gu, (letter) => letterPattern(letter, anyAccent)) + after;
}
