import { z } from "zod";
import { nearestWord } from "../../model/validate.ts";

/** What the record model expects at one place in front matter. It is undefined under a key that the model leaves free. */
export type Place = z.core.$ZodType | undefined;

function unwrapped(place: Place): Place {
  return place instanceof z.ZodOptional || place instanceof z.ZodNullable ? unwrapped(place.unwrap()) : place;
}

function shapeOf(place: Place): Record<string, Place> {
  const schema = unwrapped(place);
  return schema instanceof z.ZodObject ? schema.shape : {};
}

export function placeOfKey(place: Place, key: string): Place {
  const shape = shapeOf(place);
  return Object.hasOwn(shape, key) ? shape[key] : undefined;
}

export function placeOfItem(place: Place): Place {
  const schema = unwrapped(place);
  if (schema instanceof z.ZodUnion) return schema.options.map(placeOfItem).find(Boolean);
  return schema instanceof z.ZodArray ? schema.element : undefined;
}

/** A version is text even when it looks like a number. */
export const namesVersion = (key: string): boolean => /(?:^|_)version$/i.test(key);

/** The known key that an unknown `key` is probably a slip for. The first letters must agree, or `task` would be `pack`. */
export function keyMeantBy(place: Place, key: string): string | undefined {
  const shape = shapeOf(place);
  if (Object.hasOwn(shape, key) || key === "version") return undefined;
  const candidates = Object.keys(shape).filter((known) => known[0] === key[0]?.toLowerCase());
  return nearestWord(key, candidates);
}
