import { countValues } from "../../model/json.ts";

export type Leaf = [path: string[], value: string];

const MOST_VALUES = 100;
/** Each leaf repeats the keys above it. Together they may be this many times as long as the field. */
const MOST_GROWTH = 4;

function leavesBelow(value: unknown, path: string[]): Leaf[] {
  if (value === null || value === undefined || value === "") return [];
  if (Array.isArray(value)) return value.flatMap((item) => leavesBelow(item, path));
  if (typeof value === "object")
    return Object.entries(value).flatMap(([key, item]) => leavesBelow(item, [...path, key]));
  return [[path, typeof value === "boolean" ? (value ? "yes" : "no") : String(value)]];
}

function leavesOfField([key, value]: [string, unknown]): Leaf[] {
  const json = JSON.stringify(value) ?? "";
  if (countValues(value) > MOST_VALUES) return [[[key], json]];
  const leaves = leavesBelow(value, [key]);
  const repeated = leaves.flatMap(([path]) => path).reduce((sum, { length }) => sum + length, 0);
  return repeated > MOST_GROWTH * (key.length + json.length) ? [[[key], json]] : leaves;
}

/**
 * Every plain value in `fields`, with the keys that lead to it. Records may carry keys that Casebook does not know.
 * A field that would take far more room that way is one leaf, as JSON.
 */
export const leavesOf = (fields: object): Leaf[] => Object.entries(fields).flatMap(leavesOfField);
