import type { Passage } from "./passages.ts";
import { type Token, tokenise } from "./tokens.ts";

/** A text whose passages are tokenised when first needed, since most of a long log never is. */
export interface Reading {
  passages: Passage[];
  tokensAt(at: number): Token[];
}

export function readingOf(passages: Passage[]): Reading {
  const known = new Map<number, Token[]>();
  return {
    passages,
    tokensAt(at: number): Token[] {
      const tokens = known.get(at) ?? tokenise(passages[at]?.text ?? "", at);
      known.set(at, tokens);
      return tokens;
    },
  };
}

/** A passage with its neighbours: on each side, whole passages until they hold `reach` tokens. */
export function tokensAround({ passages, tokensAt }: Reading, place: number, reach: number): Token[] {
  const edge = (step: number): number => {
    let at = place;
    for (let count = 0; count < reach && passages[at + step]; count += tokensAt(at).length + 1) at += step;
    return at;
  };
  const tokens: Token[] = [];
  for (let at = edge(-1), last = edge(1); at <= last; at++) tokens.push(...tokensAt(at));
  return tokens;
}
