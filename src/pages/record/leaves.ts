import { countValues, INDENTED_LEVELS } from "../../model/json.ts";

export type Leaf = [path: string[], value: string];

/** Each leaf repeats the keys above it. Together they may be this many times as long as the value. */
const MOST_GROWTH = 4;

/**
 * Every plain value in `value`, with the keys that lead to it. Records may carry keys that Casebook does not know.
 * A part that would take far more room that way is one leaf, as JSON.
 */
export function leavesOf(value: unknown, path: string[] = [], level = 0): Leaf[] {
  if (value === null || value === undefined || value === "") return [];
  if (typeof value !== "object") return [[path, typeof value === "boolean" ? (value ? "yes" : "no") : String(value)]];
  const json = JSON.stringify(value);
  const repeated = path.join(" ").length * (countValues(value) - 2);
  if (level > INDENTED_LEVELS || repeated > MOST_GROWTH * json.length) return [[path, json]];
  if (Array.isArray(value)) return value.flatMap((item) => leavesOf(item, path, level + 1));
  return Object.entries(value).flatMap(([key, item]) => leavesOf(item, [...path, key], level + 1));
}
