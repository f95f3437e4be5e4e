// Factors on the rank. They order what was found and never change a verdict.

import { productSlug } from "../model/fields.ts";
import type { WordToken } from "./tokens.ts";

/** A log's root cause comes before its other errors, and those before commentary even if that is twice as long. */
const LINE_FACTORS: [RegExp, number][] = [
  [/\b(?:caused by|root cause)\b|\[cause\]/i, 8],
  [/^(?:[^a-z]|\d[TZ])*\b(?:info|debug|notice|note|hint|warn|warning)\b/i, 0.6],
  [/(?:error|exception|fatal|panic)(?: ?\[\w+\]| \w+\d)?:/i, 2.2],
];

/** Enough to choose between signatures that fit alike, and too little to put a vague one first. */
const PRODUCT_GIVEN = 1.5;
const PRODUCT_MENTIONED = 1.15;

export const lineFactor = (line: string): number => LINE_FACTORS.find(([pattern]) => pattern.test(line))?.[1] ?? 1;

/** Favours the product that the caller gave and, less, any that the text names. */
export function productFactor(given: string | undefined, text: WordToken[]): (product: string | null) => number {
  const wanted = given && productSlug(given);
  const mentioned = new Set(text.map(({ written }) => written.toLowerCase()));
  return (product) => {
    if (!product) return 1;
    const slug = productSlug(product);
    if (slug === wanted) return PRODUCT_GIVEN;
    return mentioned.has(slug) ? PRODUCT_MENTIONED : 1;
  };
}
