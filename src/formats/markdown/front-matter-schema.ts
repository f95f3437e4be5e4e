import { z } from "zod";
import { nearestWord } from "../../model/validate.ts";

/** What the record model expects at one place in front matter. It is undefined under a key that the model leaves free. */
export type ExpectedSchema = z.core.$ZodType | undefined;

function unwrapped(expected: ExpectedSchema): ExpectedSchema {
  return expected instanceof z.ZodOptional || expected instanceof z.ZodNullable
    ? unwrapped(expected.unwrap())
    : expected;
}

function shapeOf(expected: ExpectedSchema): Record<string, ExpectedSchema> {
  const schema = unwrapped(expected);
  return schema instanceof z.ZodObject ? schema.shape : {};
}

export function schemaOfKey(expected: ExpectedSchema, key: string): ExpectedSchema {
  const shape = shapeOf(expected);
  return Object.hasOwn(shape, key) ? shape[key] : undefined;
}

export function schemaOfItem(expected: ExpectedSchema): ExpectedSchema {
  const schema = unwrapped(expected);
  if (schema instanceof z.ZodUnion) return schema.options.map(schemaOfItem).find(Boolean);
  return schema instanceof z.ZodArray ? schema.element : undefined;
}

/** A version is text even when it looks like a number. */
export const namesVersion = (key: string): boolean => /(?:^|_)version$/i.test(key);

/** The known key that an unknown `key` is probably a slip for. The first letters must agree, or `task` would be `pack`. */
export function keyMeantBy(expected: ExpectedSchema, key: string): string | undefined {
  const shape = shapeOf(expected);
  if (Object.hasOwn(shape, key) || key === "version") return undefined;
  const candidates = Object.keys(shape).filter((known) => known[0] === key[0]?.toLowerCase());
  return nearestWord(key, candidates);
}
