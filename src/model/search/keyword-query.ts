import type { LiteralRules } from "./literal.ts";
import { fold, oneSpacedLine, productTerm, significantWords, termOf, wordsIn } from "./terms.ts";

/** One thing that a record must hold. */
export interface Keyword {
  typed: string;
  /** For the index, which knows word forms. */
  terms: string[];
  /** It must also be there as typed. */
  isLiteral: boolean;
  /** The term of the product that it may name. A record of that product holds it, under whichever name. */
  product?: string;
}

export interface KeywordQuery extends LiteralRules {
  keywords: Keyword[];
}

const MAY_NAME_PRODUCT = /^[a-z][a-z\d .-]*[a-z\d]$|^[a-z](\+\+|#)$|^\.net$/i;

const withoutSentenceMarks = (term: string): string => term.replace(/^["'`([]+|["'`)\],.:;!?(]+$/g, "") || term;
const termsOf = (words: string[]): string[] => [...new Set(words.map(termOf))].filter(Boolean);

export function keywordQuery(query: string, mode: "keyword" | "exact" | "substring"): KeywordQuery {
  const phrase = oneSpacedLine(query);
  const significant = significantWords(phrase);
  if (mode !== "keyword") {
    const keywords = [{ typed: phrase, terms: mode === "exact" ? termsOf(significant) : [], isLiteral: true }];
    return { keywords, wholeWords: mode === "exact", anyAccent: false };
  }
  const all = [...phrase.matchAll(/"([^"]+)"|\S+/g)].map(([term, quoted]) => quoted ?? withoutSentenceMarks(term));
  const keywords = [...new Map(all.map((typed) => [fold(typed), typed])).values()].map((typed): Keyword => {
    const words = wordsIn(typed);
    const isLiteral = words[0] !== typed;
    const terms = termsOf(words.filter((word) => significant.includes(word)));
    return {
      typed,
      terms,
      isLiteral,
      ...(isLiteral && MAY_NAME_PRODUCT.test(typed) && { product: productTerm(typed) }),
    };
  });
  return { keywords, wholeWords: true, anyAccent: true };
}
