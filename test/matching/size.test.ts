import { describe, expect, it } from "vitest";
import { indexEntry } from "../../src/matching/keys.ts";
import { indexOf, lookUp, matchesOf } from "../support/memory-index.ts";

/** A different made-up word for each number. */
const word = (n: number) =>
  `z${[...n.toString(16)].map((digit) => "bcdfghjklmnpqrtv"[Number.parseInt(digit, 16)]).join("")}o`;
const times = (count: number, make: (n: number) => string) => Array.from({ length: count }, (_, n) => make(n));

function counted(index) {
  const asked = { calls: 0, keys: 0 };
  const postings = (keys, cap) => {
    asked.calls += 1;
    asked.keys += keys.length;
    return index.postings(keys, cap);
  };
  return { asked, index: { ...index, postings } };
}

describe("a long log", () => {
  const quiet = "the lantern keeper forgot the spare wick";
  const problems = { quiet, short: "WickTrimmedException", other: "ERROR worker lost its oil can" };

  it.each([
    ["routine lines", (n) => `2031-01-02T03:04:05Z INFO compiled src/part${n}.ts in ${n % 900}ms`, "\n"],
    [
      "distinct error lines",
      (n) => `ERROR worker ${word(n)} failed to load ${word(n * 7)}: ${word(n % 50)} lost`,
      "\n",
    ],
    ["one line of distinct words", (n) => times(8, (k) => word(n * 8 + k)).join(" "), " "],
  ])("yields an error from the middle of %s, with bounded work for the index", async (_name, make, separator) => {
    const lines = times(15_000, make);
    lines.splice(5000, 0, quiet);
    lines.splice(9000, 0, "org.lamps.WickTrimmedException");
    const { index, asked } = counted(indexOf(problems));
    let pauses = 0;
    const found = await lookUp(lines.join(separator), index, { pause: async () => void pauses++ });
    const lineOf = (n) => (separator === "\n" ? n : 1);
    expect(
      found.filter(({ verdict }) => verdict === "match").sort((a, b) => a.problemId.localeCompare(b.problemId)),
    ).toMatchObject([
      { problemId: "quiet", line: lineOf(5001), excerpt: expect.stringContaining(quiet) },
      { problemId: "short", line: lineOf(9001) },
    ]);
    expect(asked.calls).toBe(2);
    expect(asked.keys).toBeLessThan(25_000);
    expect(pauses).toBeGreaterThan(0);
  });

  it("yields an error whose every word is common in the log", async () => {
    const few = (n) => word(n % 97);
    const error = `fatal: ${few(1)} ${few(50)} ${few(3)} ${few(70)} ${few(5)}`;
    const lines = times(
      12_000,
      (n) => `10:00Z INFO ${times(6, (k) => few(Math.floor((n * 7919) / (k * 13 + 1)))).join(" ")} error`,
    );
    expect(await matchesOf(lines.toSpliced(9000, 0, error).join("\n"), indexOf({ error }))).toEqual(["error"]);
  });

  it.each(["a", "a ", "\n", "'", "\\", "\x1b[", "a.", "\u0301", '":"', "あ", "\0"])(
    "says none to a megabyte of %j",
    async (unit) => {
      expect(await lookUp(unit.repeat(1e6 / Buffer.byteLength(unit)), indexOf(problems))).toEqual([]);
    },
  );
});

describe("a family too large for any short key", () => {
  const parts = (n) => [word(n % 30), word(100 + (Math.floor(n / 30) % 30)), word(200 + Math.floor(n / 900))];

  it.each([
    ["words", ([a, b, c]) => `cannot polish the ${a} lens of the ${b} lamp while its ${c} shutter is warm`],
    ["quoted names", ([a, b, c]) => `lamp '${a}' cannot signal tower '${b}' across strait '${c}'`],
  ])("is told apart by its %s", async (_name, make) => {
    const family = times(9000, (n) => make(parts(n)));
    const { index, asked } = counted(indexOf(Object.fromEntries(family.entries())));
    for (const n of [0, 4321, 8999]) {
      const [first] = await matchesOf(`2031-01-02 03:04:05 ERROR [main] ${family[n]} (attempt 2)`, index);
      expect(first).toBe(String(n));
    }
    expect(asked.calls).toBe(3);
    expect(asked.keys / 3).toBeLessThan(200);
  });
});

describe("a signature of 8 KB", () => {
  const long = times(1300, word).join(" ");

  it("has a bounded number of keys", () => {
    expect(indexEntry(long).keys.length).toBeLessThanOrEqual(120);
  });

  it("is told from one that differs only in the middle", async () => {
    const index = indexOf({ a: long.replace(word(700), "apple"), b: long });
    expect((await matchesOf(long, index))[0]).toBe("b");
    expect((await matchesOf(`log:\n${long}\ndone`, index))[0]).toBe("b");
  });

  it.each(["a ", "あ", "a\n", "?"])("matches its own paste when it only repeats %j", async (unit) => {
    const signature = unit.repeat(8000 / Buffer.byteLength(unit));
    expect(await matchesOf(signature, indexOf({ signature }))).toEqual(["signature"]);
  });
});
