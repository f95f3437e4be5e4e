import type { WordToken } from "./tokens.ts";

const CLAUSE_BREAK = /[:;,.!?)\]]\s|\s\s|\||\s[-–—/]+\s|\s[([{]|[、。]|\n/;

/** True at the end of the tokens too. */
export const opensClause = (token: WordToken | undefined): boolean =>
  !token || token.text === "or" || CLAUSE_BREAK.test(token.before);

/** Groups the tokens that only the marks of a name divide: "feat/login-form" is one chunk. */
export function chunksOf(tokens: WordToken[]): WordToken[][] {
  const chunks: WordToken[][] = [];
  for (const token of tokens) {
    if (chunks.length === 0 || /\s|^$|\.\./.test(token.before)) chunks.push([]);
    chunks.at(-1)?.push(token);
  }
  return chunks;
}

/** The tokens that go on with the clause before them. */
export function runOn(tokens: WordToken[]): WordToken[] {
  const end = tokens.findIndex(opensClause);
  return end < 0 ? tokens : tokens.slice(0, end);
}

export const lastClause = (tokens: WordToken[]): WordToken[] =>
  tokens.slice(Math.max(0, tokens.findLastIndex(opensClause)));

/** The tokens that lead into `next` in its clause. A severity ends a log's prefix as a colon does. */
export function leadIn(tokens: WordToken[], next: WordToken | undefined): WordToken[] {
  if (opensClause(next) || next?.kind === "label") return [];
  const afterLabel = tokens.findLastIndex(({ kind }) => kind === "label") + 1;
  return tokens.slice(Math.max(tokens.findLastIndex(opensClause), afterLabel));
}
