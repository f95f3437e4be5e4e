import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { assertReadableOutput } from "../../formats/foreign-files.ts";
import { isGzip } from "../../formats/tool-output.ts";
import { Refusal } from "../../model/errors.ts";
import { LIMITS } from "../../model/limits.ts";
import { type HeadAndTail, headAndTail, peek } from "./head-and-tail.ts";

/** A log on stdin, which may be a saved file: gzipped, or in UTF-16. */
export async function readPipedOutput(): Promise<HeadAndTail> {
  const { start, all } = await peek(process.stdin);
  if (!isGzip(start)) {
    assertReadableOutput(start);
    return headAndTail(all, LIMITS.lookupBytes);
  }
  return pipeline(all, createGunzip(), (unpacked: AsyncIterable<Uint8Array>) =>
    headAndTail(unpacked, LIMITS.lookupBytes),
  ).catch(() => {
    throw new Refusal("invalid_encoding", "The input is not whole gzip data.");
  });
}
