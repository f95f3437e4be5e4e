import { digest, stringsIn } from "../json.ts";
import { type Content, signaturesOf } from "./content.ts";

const SHORTEST_LINE = 12;

/** A vocabulary value, a date or a version: it tells nothing, and any later revision may need it. */
const COMMONPLACE = /^(?:[a-z_]*|[\d.:TZ+-]*)$/;

const plain = (text: string): string => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
const pieceFingerprint = (id: string, piece: string): string => digest(["piece", id, plain(piece)]);

/** A whole note or body, which is known again in any record. */
export function noteFingerprint(note: string): string {
  return digest(["text", plain(note)]);
}

/** Every string in `value`, and every line of one, that is long enough to tell something. */
function specificTexts(value: unknown): string[] {
  const strings = stringsIn(value);
  const lines = strings.flatMap((text) => text.split("\n")).map((line) => line.trim().replace(/^(?:[-*]|\d+\.) /, ""));
  return [...strings, ...lines.filter((line) => !line.startsWith("## "))].filter(
    (text) => text.length >= SHORTEST_LINE && !COMMONPLACE.test(text),
  );
}

function piecesOf({ author: _, ...content }: Content): string[] {
  const { title, data, warnings } = content;
  const entries = [title, ...signaturesOf(data), ...warnings, ...stringsIn(data.pack)];
  return [...new Set([...entries, ...specificTexts(content)])].filter((piece) => piece.trim());
}

/**
 * What a suppressed revision leaves behind. Its whole text and its body are known again in any record.
 * A single entry or line is known only in its own record, since an innocent one may be common elsewhere.
 */
export function revisionFingerprints(id: string, content: Content): string[] {
  const { title, body, data, warnings } = content;
  return [
    digest(["all", title, body, data, warnings]),
    ...(body.trim() ? [noteFingerprint(body)] : []),
    ...piecesOf(content).map((piece) => pieceFingerprint(id, piece)),
  ];
}

/** The hashes to look for before `content` is stored. An entry may also repeat a suppressed note. */
export function fingerprints(id: string, content: Content): string[] {
  return [...revisionFingerprints(id, content), ...piecesOf(content).map(noteFingerprint)];
}

/** The same for a note or a proposal about the record `id`. */
export function fingerprintsWithin(id: string, value: unknown): string[] {
  const texts = new Set([...stringsIn(value), ...specificTexts(value)]);
  return [...texts].flatMap((text) => (text.trim() ? [noteFingerprint(text), pieceFingerprint(id, text)] : []));
}
