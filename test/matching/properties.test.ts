import fc from "fast-check";
import { expect, it } from "vitest";
import { indexEntry } from "../../src/matching/keys.ts";
import { indexOf, lookUp, matchesOf } from "../support/memory-index.ts";

const SETTINGS = { seed: 7, numRuns: 300 };
const PIECES = [
  "error:",
  "not",
  "E0042",
  "'x'",
  '"',
  "\\n",
  "\n",
  "\r",
  "404",
  "/a/b",
  "loom",
  "失敗",
  "…",
  "\x1b[31m",
  "Reason:",
];
const anyText = fc.oneof(
  fc.string({ unit: "binary", maxLength: 200 }),
  fc.array(fc.constantFrom(...PIECES), { maxLength: 30 }).map((pieces) => pieces.join(" ")),
);
const visibleText = fc.tuple(anyText, fc.constantFrom("?", "k", "語", "🔥")).map(([text, end]) => `${text} ${end}`);

it("gives any signature distinct keys that are safe integers", () => {
  fc.assert(
    fc.property(visibleText, (signature) => {
      const keys = indexEntry(signature).keys;
      expect(keys.length).toBeGreaterThan(0);
      expect([...new Set(keys)].filter(Number.isSafeInteger)).toEqual(keys);
    }),
    SETTINGS,
  );
});

it("matches an exact paste of any signature that is more than a closing line", async () => {
  await fc.assert(
    fc.asyncProperty(visibleText, anyText, async (text, other) => {
      const signature = `${text}\nwick`;
      expect(await matchesOf(`${signature}\n`, indexOf({ other, signature }))).toContain("signature");
    }),
    SETTINGS,
  );
});

it("answers any text with well-formed entries, whatever the order of the store", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(anyText, { maxLength: 8 }), anyText, async (signatures, noise) => {
      const text = `${noise}\n${signatures[0] ?? ""}`;
      const entries = signatures.map((signature, at) => [`p${at}`, signature]);
      const found = await lookUp(text, indexOf(Object.fromEntries(entries)));
      expect(await lookUp(text, indexOf(Object.fromEntries(entries.toReversed())))).toEqual(found);
      for (const { score, line, excerpt } of found) {
        expect(score >= 0 && score <= 1).toBe(true);
        expect(line >= 1 && line <= text.split("\n").length).toBe(true);
        expect(excerpt).not.toMatch(/[\p{Cc}\p{Cs}]/u);
      }
    }),
    SETTINGS,
  );
});
