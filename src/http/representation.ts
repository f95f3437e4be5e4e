import { hash } from "node:crypto";

export type HeaderValues = Record<string, string>;

/** A rendered reply that is the same for every reader. */
export interface Representation {
  type: string;
  body: Buffer;
  headers: HeaderValues & { etag: string };
  /** Rendering ran out of time, perhaps only because the machine was busy. */
  provisional?: boolean;
}

export function represent(type: string, text: string | Buffer, headers?: HeaderValues): Representation {
  const body = typeof text === "string" ? Buffer.from(text) : text;
  return { type, body, headers: { etag: `"${hash("sha1", body, "base64url")}"`, ...headers } };
}
