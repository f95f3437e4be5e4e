import { type WordToken, weightOf } from "./tokens.ts";

/** A token of the signature and the equal token of the text, by index. */
export interface AlignedPair {
  signature: number;
  text: number;
}

interface Link extends AlignedPair {
  gain: number;
  previous: Link | undefined;
}

/** These bound the work on a signature that repeats itself. */
const MOST_PARTNERS = 8;
const NEXT_PARTNERS = 3;
const LOOK_BACK = 48;

/** An equal value is worth a little: it settles ties. */
const VALUE_GAIN = 0.12;
/** A word that the text only quotes is worth less than the word itself. */
const QUOTED_GAIN = 0.4;
const LEAST_CONTINUATION = 0.35;
/** What skipping text costs, for each unit of its weight, each token and each line break. */
const SKIP = { weight: 0.22, token: 0.01, line: 0.15 };

function positionsByText(tokens: WordToken[]): Map<string, number[]> {
  const positions = new Map<string, number[]>();
  for (const [at, { text }] of tokens.entries()) {
    const known = positions.get(text);
    if (known) known.push(at);
    else positions.set(text, [at]);
  }
  return positions;
}

/** Running total of the cost of skipping the text up to each token. */
function skipCosts(text: WordToken[]): number[] {
  let total = 0;
  return text.map((token, at) => {
    const breaks = token.passage - (text[at - 1]?.passage ?? token.passage);
    // The parts of "feat/login-form" are skipped as one word.
    total +=
      (token.before === "/" || token.before === "-" ? 0 : token.weight * SKIP.weight) + SKIP.token + breaks * SKIP.line;
    return total;
  });
}

/** A word inside a path is not that word, unless it is the program ("/usr/bin/ld:"); the 2 of "line 2" is not that of "Errno 2". */
function mayPair(inSignature: WordToken | undefined, inText: WordToken): boolean {
  if (inSignature?.kind === "number" && inSignature.text.length < 3)
    return inText.kind === "number" || inText.before.endsWith("(");
  const isProgram = inSignature?.before === "\n" && inText.before === "/";
  return inText.kind !== "path" || inSignature?.weight === 0 || isProgram;
}

/** Of a token that the signature repeats often, only the next few places after `reached` are tried. */
function partnersAmong(positions: number[], reached: number): number[] {
  if (positions.length <= MOST_PARTNERS) return positions;
  let from = 0;
  for (let step = 2 ** Math.floor(Math.log2(positions.length)); step >= 1; step /= 2) {
    if ((positions[from + step - 1] ?? Number.POSITIVE_INFINITY) <= reached) from += step;
  }
  return [...positions.slice(0, Math.min(1, from)), ...positions.slice(from, from + NEXT_PARTNERS)];
}

function extend(links: Link[], pair: AlignedPair, worth: number, costs: number[]): Link {
  const link: Link = { signature: pair.signature, text: pair.text, gain: worth, previous: undefined };
  for (let at = links.length - 1; at >= Math.max(0, links.length - LOOK_BACK); at--) {
    const previous = links[at];
    if (!previous || previous.signature >= pair.signature || previous.text >= pair.text) continue;
    const skipped = (costs[pair.text - 1] ?? 0) - (costs[previous.text] ?? 0);
    const gain = previous.gain + worth - skipped - (pair.signature - previous.signature - 1) * SKIP.token;
    if (gain > link.gain) {
      link.gain = gain;
      link.previous = previous;
    }
  }
  return link;
}

/** Drops the pairs on later lines if they hold too little of the signature's remainder to be its continuation. */
function withoutUnrelatedLines(pairs: AlignedPair[], signature: WordToken[], text: WordToken[]): AlignedPair[] {
  let kept = pairs.length;
  let found = 0;
  let remainder = 0;
  let counted = signature.length;
  for (let at = pairs.length - 1; at > 0; at--) {
    const [before, pair] = pairs.slice(at - 1, at + 1) as [AlignedPair, AlignedPair];
    found += signature[pair.signature]?.weight ?? 0;
    remainder += weightOf(signature.slice(before.signature + 1, counted));
    counted = before.signature + 1;
    if (text[before.text]?.passage === text[pair.text]?.passage || found >= remainder * LEAST_CONTINUATION) continue;
    kept = at;
    found = 0;
  }
  return pairs.slice(0, kept);
}

/** The heaviest chain of equal tokens that keeps the order of both sides and skips little of the text. */
export function align(signature: WordToken[], text: WordToken[]): AlignedPair[] {
  const positions = positionsByText(signature);
  const costs = skipCosts(text);
  const links: Link[] = [];
  let best: Link | undefined;
  for (const [at, token] of text.entries()) {
    const all = positions.get(token.text);
    if (!all) continue;
    for (const partner of partnersAmong(all, best?.signature ?? -1)) {
      if (!mayPair(signature[partner], token)) continue;
      const link = extend(
        links,
        { signature: partner, text: at },
        Math.min(signature[partner]?.weight ?? 0, token.weight + QUOTED_GAIN) || VALUE_GAIN,
        costs,
      );
      links.push(link);
      if (!best || link.gain > best.gain) best = link;
    }
  }
  const pairs: AlignedPair[] = [];
  for (let link = best; link; link = link.previous) pairs.push({ signature: link.signature, text: link.text });
  return withoutUnrelatedLines(pairs.reverse(), signature, text);
}
