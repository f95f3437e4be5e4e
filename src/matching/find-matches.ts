import { candidatesFor } from "./candidates.ts";
import { isClosingLine } from "./closing-lines.ts";
import { compare } from "./compare.ts";
import { type Pacer, pacerOf } from "./pacer.ts";
import { parseSignature } from "./parse-signature.ts";
import { type Passage, passagesOf } from "./passages.ts";
import { lineFactor, productFactor } from "./rank-factors.ts";
import { selectPassages } from "./select-passages.ts";
import type { IndexedSignature, SignatureIndex } from "./signature-index.ts";
import { type TokenisedText, tokenisedText } from "./tokenised-text.ts";

export type { IndexedSignature, SignatureIndex } from "./signature-index.ts";

export interface SignatureMatch {
  problemId: string;
  verdict: "match" | "possible";
  /** From 0 to 1: how well the signature fits. The order also weighs how much the signature says. */
  score: number;
  signature: string;
  /** 1-based, in the text as sent. */
  line: number;
  excerpt: string;
}

interface Ranked {
  found: SignatureMatch;
  rank: number;
}

const EXCERPT = { length: 200, before: 60 };
/** An exact paste comes before anything that merely fits. */
const EXACT_RANK = 1e6;

function excerptOf({ text }: Passage, offset: number): string {
  const from = Math.max(0, Math.min(offset - EXCERPT.before, text.length - EXCERPT.length));
  const to = from + EXCERPT.length;
  return `${from > 0 ? "…" : ""}${text.slice(from, to)}${to < text.length ? "…" : ""}`.toWellFormed();
}

async function read(text: string, pacer: Pacer): Promise<TokenisedText> {
  const passages: Passage[] = [];
  for (const passage of passagesOf(text)) {
    passages.push(passage);
    if (pacer.due()) await pacer.pause();
  }
  return tokenisedText(passages);
}

function exactPaste({ problemId, text: signature }: IndexedSignature, passages: Passage[]): Ranked[] {
  const [passage] = passages;
  if (!passage) return [];
  const { line } = passage;
  const verdict = passages.every(({ text }) => isClosingLine(text)) ? "possible" : "match";
  return [
    {
      rank: EXACT_RANK,
      found: { problemId, verdict, score: 1, signature, line, excerpt: excerptOf(passage, 0) },
    },
  ];
}

function fits(indexed: IndexedSignature, source: TokenisedText, anchors: number[]): Ranked[] {
  const { problemId, text: signature } = indexed;
  return compare(parseSignature(indexed), source, anchors).flatMap(({ verdict, score, rank, start }) => {
    const passage = source.passages[start.passage];
    if (!passage) return [];
    const excerpt = excerptOf(passage, start.offset);
    return {
      rank: rank * lineFactor(passage.text),
      found: { problemId, verdict, score: Math.round(score * 100) / 100, signature, line: passage.line, excerpt },
    };
  });
}

const inOrder = (a: string, b: string): number => Number(a > b) - Number(a < b);

function bestFirst({ found: a, rank: rankA }: Ranked, { found: b, rank: rankB }: Ranked): number {
  return (
    inOrder(a.verdict, b.verdict) ||
    rankB - rankA ||
    a.line - b.line ||
    inOrder(a.problemId, b.problemId) ||
    inOrder(a.signature, b.signature)
  );
}

/**
 * The problems that `text` shows, best first and one entry each; none means that the store does not know the error.
 * `pause` is awaited every few milliseconds of work.
 */
export async function findMatches(
  text: string,
  index: SignatureIndex,
  options: { product?: string | undefined; limit: number; pause: () => Promise<void> },
): Promise<SignatureMatch[]> {
  const pacer = pacerOf(options.pause);
  const source = await read(text, pacer);
  const anchors = await selectPassages(source.passages, index, pacer);
  const candidates = await candidatesFor(source, anchors, index);
  if (candidates.size === 0) return [];
  const factorOf = productFactor(options.product, anchors.flatMap(source.tokensAt));
  const ranked: Ranked[] = [];
  for (const signature of await index.signatures([...candidates.keys()])) {
    if (pacer.due()) await pacer.pause();
    const candidate = candidates.get(signature.id);
    const results = candidate?.exact
      ? exactPaste(signature, source.passages)
      : fits(signature, source, candidate?.anchors ?? []);
    ranked.push(...results.map(({ found, rank }) => ({ found, rank: rank * factorOf(signature.product) })));
  }
  const best = new Map<string, SignatureMatch>();
  for (const { found } of ranked.sort(bestFirst)) if (!best.has(found.problemId)) best.set(found.problemId, found);
  return [...best.values()].slice(0, options.limit);
}
