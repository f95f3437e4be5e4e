// Erased text is remembered by its hashes. They are made one at a time, since a record may have 100,000 lines.

import { hash } from "node:crypto";
import { digest, stringsIn } from "../json.ts";
import { oneLine } from "../text.ts";
import { type Content, signaturesOf } from "./content.ts";

const SHORTEST_LINE = 12;

/** A vocabulary value, a date or a version: it tells nothing, and any later revision may need it. */
const COMMONPLACE = /^(?:[a-z_]*|[\d.:TZ+-]*)$/;
const SYSTEM =
  /(?:linux|ubuntu|debian|alpine|fedora|centos|rhel|arch|nixos|freebsd|mac ?os|darwin|win(?:dows)?|wsl|android|ios)/
    .source;
const VERSION_OR_SYSTEM = new RegExp(
  String.raw`^(?:v?\d[\d.]*(?:[-+_]?[a-z]{1,5}[\d.]*)?|${SYSTEM}(?:[ /-]?(?:[\d.]+|${SYSTEM}|lts|pro|server|arm64|amd64|x64|x86_64)){0,4})$`,
  "i",
);

/** Many reports name the same version or system, so one is never refused, whoever else sent it. */
export const isVersionOrSystem = (text: string): boolean => text.length < 40 && VERSION_OR_SYSTEM.test(text.trim());

/** The form in which two texts are the same text. */
export const comparableText = (text: string): string => oneLine(text.normalize("NFKC").toLowerCase());

const hashOf = (...parts: string[]): string => hash("sha256", JSON.stringify(parts));

/** A text that is known again in the record `id` alone, since an innocent one may be common elsewhere. */
export const pieceFingerprint = (id: string, piece: string): string => hashOf("piece", id, comparableText(piece));

/** A whole note or body, which is known again anywhere. */
export const noteFingerprint = (note: string): string => hashOf("text", comparableText(note));

/** Every string in `value`, and every line of one, that is long enough to tell something. */
export function specificTexts(value: unknown): string[] {
  const strings = stringsIn(value);
  const lines = strings.flatMap((text) => text.split("\n")).map((line) => line.trim().replace(/^(?:[-*]|\d+\.) /, ""));
  return [...strings, ...lines.filter((line) => !line.startsWith("## "))].filter(
    (text) => text.length >= SHORTEST_LINE && !COMMONPLACE.test(text),
  );
}

/** The entries and lines of a revision. */
export function piecesOf({ author: _, ...content }: Content): string[] {
  const { title, data, warnings } = content;
  const entries = [title, ...signaturesOf(data), ...warnings, ...stringsIn(data.pack)];
  return [...new Set([...entries, ...specificTexts(content)])].filter((piece) => piece.trim());
}

/** A revision's whole text and its body are known again in any record. */
export function wholeFingerprints({ title, body, data, warnings }: Content): string[] {
  return [digest(["all", title, body, data, warnings]), ...(body.trim() ? [noteFingerprint(body)] : [])];
}

function* fingerprintsOfTexts(id: string, texts: Iterable<string>): Generator<string> {
  for (const text of texts) {
    const plain = comparableText(text);
    if (plain && !isVersionOrSystem(plain)) yield* [hashOf("text", plain), hashOf("piece", id, plain)];
  }
}

/** The hashes to look for before these revisions are stored. */
export function* revisionFingerprints(revisions: { id: string; content: Content }[]): Generator<string> {
  for (const { id, content } of revisions) {
    yield* wholeFingerprints(content);
    yield* fingerprintsOfTexts(id, piecesOf(content));
  }
}

/** The same for any other text about the record `id`. */
export function* fingerprintsWithin(id: string, value: unknown): Generator<string> {
  yield* fingerprintsOfTexts(id, new Set([...stringsIn(value), ...specificTexts(value)]));
}
