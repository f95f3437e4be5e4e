import { finished, type Readable } from "node:stream";
import { Refusal } from "../../model/errors.ts";

/** A body has this long, and one second more for each step that has arrived. */
const GRACE_SECONDS = 10;
const STEP_BYTES = 10 * 1024;

const GROWTH = 8;

/**
 * Reads a body of at most `most` bytes. `allow` hears each new size before those bytes are kept, and stops the
 * reading by throwing. Chunks are copied into one buffer, since a list of tiny ones takes many times their size.
 */
export function receive(source: Readable, most: number, allow: (size: number) => void): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    let body = Buffer.alloc(0);
    let size = 0;
    let seconds = 0;
    const end = (error?: unknown): void => {
      clearInterval(timer);
      source.off("data", keep);
      if (error) reject(error);
      else resolve(body.subarray(0, size));
      body = Buffer.alloc(0);
    };
    const keep = (chunk: Uint8Array): void => {
      const grown = size + chunk.length;
      try {
        allow(grown);
      } catch (error) {
        end(error);
        return;
      }
      if (grown > body.length) {
        const larger = Buffer.allocUnsafe(Math.min(most, grown * GROWTH));
        body.copy(larger, 0, 0, size);
        body = larger;
      }
      body.set(chunk, size);
      size = grown;
    };
    // Counted and not read from a clock, so that a pause of this process is not held against the client.
    const timer = setInterval(() => {
      seconds += 1;
      if (seconds > GRACE_SECONDS + size / STEP_BYTES) end(new Refusal("request_timeout", "The body came too slowly."));
    }, 1000);
    finished(source, (error) => end(error && new Refusal("request_timeout", "The body was cut off.")));
    source.on("data", keep);
  });
}
