import { brotliDecompressSync, unzipSync } from "node:zlib";
import { Refusal } from "../../model/errors.ts";

const DECODERS = new Map([
  ["gzip", unzipSync],
  ["x-gzip", unzipSync],
  ["deflate", unzipSync],
  ["br", brotliDecompressSync],
]);

/**
 * A body without its Content-Encoding, or undefined if that is past `limit`. It does not yield, so that only one body at
 * a time is larger than the room that was held for it.
 */
export function decompress(bytes: Buffer, coding: string, limit: number): Buffer | undefined {
  const decode = DECODERS.get(coding);
  if (!decode) {
    const name = /^[\w ,-]{1,40}$/.test(coding) ? ` ${coding}` : "";
    throw new Refusal(
      "unsupported_media_type",
      `The Content-Encoding${name} is not read here. Send gzip, deflate, br or none.`,
    );
  }
  try {
    return decode(bytes, { maxOutputLength: limit });
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw new Refusal("invalid_encoding", `The body is not whole ${coding} data.`);
  }
}
