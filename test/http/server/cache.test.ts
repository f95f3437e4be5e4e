import { expect, test } from "vitest";
import { represent } from "../../../src/http/representation.ts";
import { ResponseCache } from "../../../src/http/server/cache.ts";

function newCache(bytes = 1_000_000) {
  const cache = new ResponseCache(bytes, () => new Date(0));
  cache.trustUntil(Number.POSITIVE_INFINITY);
  const read = async (id: string, text: string, meanwhile = () => {}) => {
    const make = async () => {
      meanwhile();
      return represent("text/plain", text);
    };
    return String((await cache.through(id, "variant", make)).body);
  };
  return { cache, read };
}

test("a reply is kept until its record is evicted", async () => {
  const { cache, read } = newCache();
  await read("a", "old");
  cache.evict(["b"]);
  expect(await read("a", "new")).toBe("old");
  cache.evict(["a"]);
  expect(await read("a", "new")).toBe("new");
});

test("a read that began before a write does not refill it", async () => {
  const { cache, read } = newCache();
  await read("a", "old", () => cache.evict(["a"]));
  expect(await read("a", "new")).toBe("new");
});

test("it is not used once its trust has run out", async () => {
  const { cache, read } = newCache();
  await read("a", "old");
  cache.trustUntil(0);
  expect(await read("a", "new")).toBe("new");
});

test("it stays within its size", async () => {
  const { cache, read } = newCache(50_000);
  for (let n = 0; n < 100; n += 1) await read(`record-${n}`, "x".repeat(5000));
  expect(cache.bytes).toBeGreaterThan(40_000);
  expect(cache.bytes).toBeLessThanOrEqual(50_000);
});

test("once it is full, a record gets in at its second read and not its first", async () => {
  const { read } = newCache(50_000);
  for (let n = 0; n < 100; n += 1) await read(`record-${n}`, `${n}`.repeat(2500));
  expect(await read("record-0", "new")).toBe("0".repeat(2500));
  for (const text of ["a", "b"]) await read("late", text.repeat(9000));
  expect(await read("late", "c")).toBe("b".repeat(9000));
});

test("a provisional reply is made again at once, and if that is no better, ten seconds later", async () => {
  let now = 0;
  const cache = new ResponseCache(1_000_000, () => new Date(now));
  cache.trustUntil(Number.POSITIVE_INFINITY);
  const read = async (text: string, provisional: boolean) =>
    String((await cache.through("a", "page", async () => ({ ...represent("text/plain", text), provisional }))).body);
  expect([await read("1", true), await read("2", true), await read("3", false)]).toEqual(["1", "2", "2"]);
  now = 10_000;
  expect([await read("4", false), await read("5", false)]).toEqual(["4", "4"]);
});
