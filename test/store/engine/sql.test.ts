import { expect, test } from "vitest";
import { batchesOf, jsonBatches } from "../../../src/store/engine/sql.ts";

const MB = 1024 * 1024;

test.each([
  { sizes: [], batches: [] },
  { sizes: [0, 0], batches: [[0, 0]] },
  { sizes: [1, 1], batches: [[1, 1]] },
  { sizes: [1, 1, 0], batches: [[1, 1], [0]] },
  { sizes: [5, 1, 3, 1], batches: [[5], [1, 3], [1]] },
])("values of $sizes MB are batched in order, and no batch is empty", ({ sizes, batches }) => {
  expect([...batchesOf(sizes, (size) => size * MB)]).toEqual(batches);
});

test("a row is turned into text only when its batch is asked for", () => {
  let serialized = 0;
  const row = {
    toJSON() {
      serialized += 1;
      return "x".repeat(MB);
    },
  };
  const seen = Array.from(jsonBatches(Array(5).fill(row)), () => serialized);
  expect(seen).toEqual([2, 4, 5]);
});
