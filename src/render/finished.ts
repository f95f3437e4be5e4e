import { hash } from "node:crypto";
import { type AssessmentInput, assess, assessmentInputOf } from "../model/assessment/assessment.ts";
import { FIRST_PAGES } from "../model/pagination.ts";
import { type DocumentParts, datelessDocument } from "./document.ts";

/** Stored with the documents, which are made again when it changes. Raise it whenever one would differ. */
export const DOCUMENT_VERSION = 1;

/** Stands for the origin of links. JSON text never holds a raw control character. */
const ORIGIN = "\u0001";

/** A record's JSON, made ahead of time but for what depends on the node and the date. */
export interface Finished {
  /** Without its closing brace. */
  text: string;
  digest: string;
  grounds: AssessmentInput;
  eligible: boolean;
}

export function finish(parts: DocumentParts): Finished {
  // No stored text holds a NUL, so a string that starts with one is a link.
  const document = datelessDocument(parts, { origin: "\0", revision: undefined, paging: FIRST_PAGES, suffix: ".json" });
  const text = JSON.stringify(document).slice(0, -1).replaceAll('"\\u0000', `"${ORIGIN}`);
  return {
    text,
    digest: hash("sha1", text, "base64url"),
    grounds: assessmentInputOf(parts.record, parts.problemWithdrawn),
    eligible: document.seo.state === "eligible",
  };
}

export interface Rendered {
  text: string | Buffer;
  /** It passes the gate for search engines. */
  eligible: boolean;
  /** A short text that differs whenever `text` does. */
  identity?: string;
}

/** Joining them first would copy the text once more, and that garbage is a large part of the cost of a read. */
function bytesOf(pieces: string[]): Buffer {
  const bytes = Buffer.allocUnsafe(pieces.reduce((sum, piece) => sum + Buffer.byteLength(piece), 0));
  pieces.reduce((at, piece) => at + bytes.write(piece, at), 0);
  return bytes;
}

/** The same text as that of `recordDocument`, without parsing, escaping or hashing anything long. */
export function finishedJson({ text, digest, grounds, eligible }: Finished, origin: string, now: Date): Rendered {
  const today = JSON.stringify(assess(grounds, now)).slice(1);
  const pieces = text.split(ORIGIN).flatMap((piece, at) => (at === 0 ? piece : [origin, piece]));
  return { text: bytesOf([...pieces, ",", today]), eligible, identity: digest + origin + today };
}
