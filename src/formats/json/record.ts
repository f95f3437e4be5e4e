import { isUtf8 } from "node:buffer";
import { Refusal } from "../../model/errors.ts";
import { ID_PATTERN } from "../../model/fields.ts";
import { LIMITS } from "../../model/limits.ts";
import { type ByteWindow, LF, type More } from "../byte-window.ts";
import type { Entry } from "../entries.ts";
import { badJson, notUtf8, type SyntaxFault, tooLarge } from "../syntax-fault.ts";
import { type Surroundings, skipBrokenRecord } from "./recovery.ts";
import { CLOSE_LIST, CLOSE_OBJECT, COMMA, CUT_SHORT, JsonScan, OPEN_OBJECT, QUOTE, TOO_DEEP } from "./syntax.ts";

/** The record's id, if it comes early and before anything nested. */
function idAt({ bytes, at }: ByteWindow): string | null {
  const id = /^\{[^{[]*?"id"\s*:\s*"([^"]*)"/.exec(bytes.toString("latin1", at, at + 400))?.[1];
  return id !== undefined && ID_PATTERN.test(id) ? id : null;
}

function firstLineNotUtf8(input: ByteWindow, end: number): number {
  const lines = input.bytes.toString("latin1", input.at, end).split(/\r\n|\n|\r/);
  return input.line + lines.findIndex((line) => !isUtf8(Buffer.from(line, "latin1")));
}

/** A bracket too many closes a record early. What is left of it must not be dropped, so the whole is refused. */
function leftOverAt(input: ByteWindow, end: number, { inList }: Surroundings): number | undefined {
  const after = input.textAfter(end);
  const at = input.bytes[after] === COMMA ? input.textAfter(after + 1) : after;
  const byte = input.bytes[at];
  if (byte === undefined || byte === OPEN_OBJECT || (inList && byte === CLOSE_LIST)) return undefined;
  const keyOrBracket =
    byte === CLOSE_OBJECT ||
    byte === CLOSE_LIST ||
    (byte === QUOTE && /^"[^"\n]*"\s*:/.test(input.bytes.toString("latin1", at, at + 200)));
  if (inList) return keyOrBracket ? at : undefined;
  const endLine = input.lineAt(end);
  return input.lineAt(at) === endLine || (keyOrBracket && endLine > input.line) ? at : undefined;
}

function* refuse(input: ByteWindow, around: Surroundings, at: number, cause: string): Generator<More, SyntaxFault> {
  const { line, offset } = input;
  const size = at - input.at;
  const faultLine = input.lineAt(at);
  const lastLine = yield* skipBrokenRecord(input, around, offset + size);
  if (input.offset - offset > LIMITS.recordBytes && size > LIMITS.recordBytes) return tooLarge(line);
  // A record that was cut short seems to break only in the one after it.
  if (faultLine > lastLine) return badJson(lastLine, CUT_SHORT);
  if (cause === TOO_DEEP)
    return { line: faultLine, refusal: new Refusal("too_deep", `The record is refused: ${cause}.`) };
  const toTheEnd = around.inList && input.byte === undefined && cause !== CUT_SHORT;
  const skipped = lastLine > faultLine ? `. Lines ${line} to ${lastLine} were not read` : "";
  return badJson(faultLine, cause + (toTheEnd ? ". Nothing after it could be read" : skipped));
}

/** Reads the value that starts here, in any layout, and moves past it even if it is broken. */
export function* readRecord(input: ByteWindow, around: Surroundings): Generator<More, Entry> {
  const { line, at, bytes } = input;
  const scan = new JsonScan(bytes.subarray(0, at + LIMITS.recordBytes + 1), at);
  const whole = !scan.fault && scan.at - at <= LIMITS.recordBytes;
  const faultAt = whole ? leftOverAt(input, scan.at, around) : scan.at;
  if (faultAt !== undefined) {
    const id = idAt(input);
    const cause = scan.fault ?? "more follows the end of the record; check its brackets";
    return { id, ...(yield* refuse(input, around, faultAt, cause)) };
  }
  const text = bytes.subarray(at, scan.at);
  const entry = isUtf8(text)
    ? { line, value: JSON.parse(text.toString()) as unknown }
    : { id: idAt(input), ...notUtf8(firstLineNotUtf8(input, scan.at)) };
  input.moveTo(scan.at);
  return entry;
}

/** The quick way for NDJSON. It leaves anything but one sound object on a line of its own to `readRecord`. */
export function readLine(input: ByteWindow): Entry | undefined {
  const { line, at, bytes } = input;
  const end = bytes.indexOf(LF, at);
  if (end < 0 || end - at > LIMITS.recordBytes || !isUtf8(bytes.subarray(at, end))) return undefined;
  const text = bytes.toString("utf8", at, end).trimEnd();
  if (!text.endsWith("}") || text.includes("\r")) return undefined;
  try {
    const value: unknown = JSON.parse(text);
    input.at = end;
    return { line, value };
  } catch {
    return undefined;
  }
}
