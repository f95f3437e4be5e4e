import { findMatches, type IndexedSignature, type SignatureIndex } from "../../src/matching/find-matches.ts";
import { signatureKeys } from "../../src/matching/keys.ts";

export type Entry = Pick<IndexedSignature, "problemId" | "text"> & Partial<IndexedSignature>;

export function memoryIndex(entries: Entry[] = []): SignatureIndex & { add(entry: Entry): void } {
  const stored: IndexedSignature[] = [];
  const rows = new Map<number, number[]>();
  function add(entry: Entry) {
    const id = stored.length;
    stored.push({ id, title: "", product: null, ...entry });
    for (const key of signatureKeys(entry.text)) {
      const ids = rows.get(key);
      if (ids) ids.push(id);
      else rows.set(key, [id]);
    }
  }
  entries.forEach(add);
  return {
    add,
    postings: async (keys, cap) =>
      new Map(keys.filter((key) => rows.has(key)).map((key) => [key, rows.get(key).slice(0, cap)])),
    signatures: async (ids) => ids.map((id) => stored[id]),
  };
}

export const noPause = async () => {};

export const lookUp = (text: string, index: SignatureIndex, options = {}) =>
  findMatches(text, index, { limit: 3, pause: noPause, ...options });

/** An index of problems given as `{id: signature}` or `{id: [signatures]}`. */
export const indexOf = (problems: Record<string, string | string[]>) =>
  memoryIndex(
    Object.entries(problems).flatMap(([problemId, texts]) => [texts].flat().map((text) => ({ problemId, text }))),
  );

/** The ids that a text gets with the verdict `match`, best first. */
export async function matchesOf(text: string, index: SignatureIndex) {
  return (await lookUp(text, index)).filter(({ verdict }) => verdict === "match").map(({ problemId }) => problemId);
}
