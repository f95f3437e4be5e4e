import { type ByteWindow, isSpace, MORE, type More } from "../byte-window.ts";
import { BACKSLASH, CLOSE_LIST, CLOSE_OBJECT, COLON, COMMA, OPEN_LIST, OPEN_OBJECT, QUOTE } from "./syntax.ts";

const BEFORE_STRING = new Set<number | undefined>([OPEN_OBJECT, OPEN_LIST, COMMA, COLON]);
const AFTER_STRING = new Set<number | undefined>([CLOSE_OBJECT, CLOSE_LIST, COMMA, COLON]);

export interface Surroundings {
  inList: boolean;
  /** The record before this one had a line to itself. */
  oneALine: boolean;
}

/** Counts brackets in broken JSON. A quote counts only beside punctuation, so a stray one does not invert the rest. */
class Brackets {
  depth = 0;
  inString = false;
  last: number | undefined;
  #escaped = false;

  read(input: ByteWindow): void {
    const { byte } = input;
    if (this.#escaped) this.#escaped = false;
    else if (this.inString) {
      this.#escaped = byte === BACKSLASH;
      this.inString = byte !== QUOTE || !AFTER_STRING.has(input.bytes[input.textAfter(input.at + 1)]);
    } else if (byte === QUOTE) this.inString = BEFORE_STRING.has(this.last);
    else if (byte === OPEN_OBJECT || byte === OPEN_LIST) this.depth++;
    else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) this.depth--;
    this.last = byte;
  }
}

/**
 * Moves from the start of a broken record to the start of the next, or to the comma or bracket that follows it in a
 * list, and returns the last line of the broken one. Its brackets cannot be trusted, so layout decides where it can.
 */
export function* skipBrokenRecord(
  input: ByteWindow,
  around: Surroundings,
  faultOffset: number,
): Generator<More, number> {
  const { line, indent, offset } = input;
  const second = input.textAfter(input.at + 1);
  const pretty = input.byte === OPEN_OBJECT && input.bytes[second] !== OPEN_OBJECT && input.lineAt(second) > line;
  const brackets = new Brackets();
  let unindented = pretty;
  let lastLine = line;

  const startsLineOfNext = (): boolean => {
    if (around.oneALine && !pretty) return true;
    if (input.byte !== OPEN_OBJECT) return input.byte === CLOSE_LIST && around.inList && input.indent < indent;
    if (input.indent > indent) return !pretty && brackets.last !== OPEN_LIST && brackets.last !== COMMA;
    return !unindented || (!around.inList && !BEFORE_STRING.has(brackets.last));
  };
  const endsHere = (): boolean => {
    if (brackets.inString || input.indent > indent) return false;
    const next = input.bytes[input.textAfter(input.at + 1)];
    if (input.byte === OPEN_OBJECT) {
      const lostItsBrace = input.offset === faultOffset && brackets.depth === 1 && brackets.last === COMMA;
      return (around.inList && lostItsBrace) || (brackets.depth === 0 && brackets.last === CLOSE_OBJECT);
    }
    if (!around.inList) return false;
    if (input.byte === COMMA) return brackets.depth <= 0 && next === OPEN_OBJECT;
    return input.byte === CLOSE_LIST && brackets.depth <= 0 && next !== COMMA && next !== CLOSE_OBJECT;
  };

  for (; input.byte !== undefined; input.step()) {
    if (!isSpace(input.byte)) {
      const newLine = input.line > lastLine;
      if (newLine) brackets.inString = false;
      if (input.indent > indent) unindented = false;
      if (input.offset > offset && ((newLine && startsLineOfNext()) || endsHere())) break;
      lastLine = input.line;
      brackets.read(input);
    }
    if (input.low) yield MORE;
  }
  return lastLine;
}
