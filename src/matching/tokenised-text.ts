import type { Passage } from "./passages.ts";
import { tokenise, type WordToken } from "./tokens.ts";

/** A text whose passages are tokenised when first needed, since most of a long log never is. */
export interface TokenisedText {
  passages: Passage[];
  tokensAt(at: number): WordToken[];
}

export function tokenisedText(passages: Passage[]): TokenisedText {
  const known = new Map<number, WordToken[]>();
  return {
    passages,
    tokensAt(at: number): WordToken[] {
      const tokens = known.get(at) ?? tokenise(passages[at]?.text ?? "", at);
      known.set(at, tokens);
      return tokens;
    },
  };
}

/** A passage with its neighbours: on each side, whole passages until they hold `reach` tokens. */
export function tokensAround({ passages, tokensAt }: TokenisedText, anchor: number, reach: number): WordToken[] {
  const edge = (step: number): number => {
    let at = anchor;
    for (let count = 0; count < reach && passages[at + step]; count += tokensAt(at).length + 1) at += step;
    return at;
  };
  const tokens: WordToken[] = [];
  for (let at = edge(-1), last = edge(1); at <= last; at++) tokens.push(...tokensAt(at));
  return tokens;
}
