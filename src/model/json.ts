import { hash } from "node:crypto";
import { Refusal } from "./errors.ts";
import { LIMITS } from "./limits.ts";

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A key is safe to repeat in an error when it looks like a field name, and so not like a secret. */
export function isPlainKey(key: string): boolean {
  return /^(?:[A-Za-z][a-z_ -]{0,39}\d{0,2}|[a-z]+(?:[A-Z][a-z]{2,}){1,3}|\d{1,9})$/.test(key);
}

/** An RFC 6901 pointer. It stops before the first key that is not safe to repeat. */
export function pointerTo(path: readonly PropertyKey[]): string {
  const keys = path.map(String);
  const unsafe = keys.findIndex((key) => !isPlainKey(key));
  return (unsafe < 0 ? keys : keys.slice(0, unsafe)).map((key) => `/${key}`).join("");
}

/** Like `Object.entries`, which is slow on a long array since it makes a string of each index. */
export function childrenOf(value: object): Iterable<[string | number, unknown]> {
  return Array.isArray(value) ? value.entries() : Object.entries(value);
}

/** How many JSON values `value` holds, itself included. It stops counting past `most`, and is safe at any depth. */
export function countValues(value: unknown, most = Number.POSITIVE_INFINITY): number {
  const waiting = [value];
  let count = 0;
  for (; waiting.length > 0; count++) {
    const next = waiting.pop();
    if (typeof next !== "object" || next === null) continue;
    const children = Array.isArray(next) ? next : Object.values(next);
    if (count + children.length > most) return count + children.length;
    for (const child of children) waiting.push(child);
  }
  return count;
}

/** Why Postgres could not store `text` unchanged, if it could not. */
export function unstorable(text: string): string | undefined {
  if (text.includes("\0")) return "holds a NUL character";
  return text.isWellFormed() ? undefined : "holds a lone surrogate, which is half of a Unicode character";
}

/** Refuses what JSON can say but the store cannot keep. Call it before anything else recurses into `value`. */
export function assertStorable(value: unknown, path: PropertyKey[] = []): void {
  const refuse = (code: "invalid_input" | "too_deep", detail: string): never => {
    const pointer = pointerTo(path);
    throw new Refusal(code, `${pointer || "The input"} ${detail}.`, [{ pointer, detail }]);
  };
  if (typeof value === "string") {
    const fault = unstorable(value);
    if (fault) refuse("invalid_input", fault);
  } else if (typeof value === "number") {
    if (!Number.isFinite(value)) refuse("invalid_input", "is a number too large to keep; write it as a string");
  } else if (typeof value === "object" && value !== null) {
    if (path.length >= LIMITS.jsonDepth) refuse("too_deep", `is nested past the limit of ${LIMITS.jsonDepth} levels`);
    for (const [key, child] of childrenOf(value)) {
      const fault = typeof key === "string" && unstorable(key);
      if (fault) refuse("invalid_input", `has a key that ${fault}`);
      path.push(key);
      assertStorable(child, path);
      path.pop();
    }
  }
}

/** A SHA-256 that ignores the order of keys. */
export function digest(value: unknown): string {
  const sorted = (_key: string, item: unknown): unknown =>
    isObject(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item;
  return hash("sha256", JSON.stringify(value, sorted) ?? "");
}

export function stringsIn(value: unknown, found: string[] = []): string[] {
  if (typeof value === "string") found.push(value);
  else if (typeof value === "object" && value !== null)
    for (const child of Object.values(value)) stringsIn(child, found);
  return found;
}

/** Below this, a value is written on one line. Indenting all of it would multiply its size by its depth. */
export const INDENTED_LEVELS = 4;

/** JSON for a person to read. */
export function readableJson(value: unknown, level = 0): string {
  if (typeof value !== "object" || value === null || level === INDENTED_LEVELS) return JSON.stringify(value);
  const indent = "  ".repeat(level);
  const lines = [...childrenOf(value)]
    .filter(([, child]) => child !== undefined)
    .map(
      ([key, child]) =>
        `${indent}  ${typeof key === "string" ? `${JSON.stringify(key)}: ` : ""}${readableJson(child, level + 1)}`,
    );
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  return lines.length === 0 ? `${open}${close}` : `${open}\n${lines.join(",\n")}\n${indent}${close}`;
}
