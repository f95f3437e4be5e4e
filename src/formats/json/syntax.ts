import { LIMITS } from "../../model/limits.ts";
import { CR, isSpace, LF } from "../byte-window.ts";

const code = (character: string): number => character.charCodeAt(0);
export const QUOTE = code('"');
export const BACKSLASH = code("\\");
export const COMMA = code(",");
export const COLON = code(":");
export const OPEN_OBJECT = code("{");
export const CLOSE_OBJECT = code("}");
export const OPEN_LIST = code("[");
export const CLOSE_LIST = code("]");

export const CUT_SHORT = "the record stops before its closing brackets";
export const TOO_DEEP = `it is nested past the limit of ${LIMITS.jsonDepth} levels`;
const ESCAPES = new Set([...'"\\/bfnrt'].map(code));
const LITERAL = /^(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)$/;
const DELIMITERS = new Set([...' \t\r\n,:"{}[]'].map(code));

/** Finds where a JSON value ends, or where and why it breaks. JSON.parse tells neither, and its errors quote the text. */
export class JsonScan {
  /** Why the value breaks at `at`. Without a fault, `at` is just past the value. */
  readonly fault: string | undefined;

  constructor(
    private readonly bytes: Buffer,
    public at: number,
  ) {
    this.fault = this.#value(0);
  }

  #next(): number | undefined {
    while (isSpace(this.bytes[this.at])) this.at++;
    return this.bytes[this.at];
  }

  #expected(what: string): string {
    const found = this.bytes.toString("utf8", this.at, this.at + 3);
    if (found === "") return CUT_SHORT;
    if (/^['‘’“”]/.test(found)) return "strings need straight double quotes";
    return /^(?:\/[/*]|#)/.test(found) ? "JSON has no comments" : `expected ${what}`;
  }

  #value(depth: number): string | undefined {
    const byte = this.#next();
    if (byte === QUOTE) return this.#string();
    if (byte === OPEN_OBJECT) return this.#members(depth + 1, CLOSE_OBJECT);
    if (byte === OPEN_LIST) return this.#members(depth + 1, CLOSE_LIST);
    let end = this.at;
    while (end < this.bytes.length && !DELIMITERS.has(this.bytes[end] ?? 0)) end++;
    if (!LITERAL.test(this.bytes.toString("latin1", this.at, end))) return this.#expected("a JSON value");
    this.at = end;
    return undefined;
  }

  #string(): string | undefined {
    const { bytes } = this;
    for (let at = this.at + 1; ; at++) {
      const byte = bytes[at] ?? -1;
      if (byte >= 0x20 && byte !== QUOTE && byte !== BACKSLASH) continue;
      this.at = byte === QUOTE ? at + 1 : at;
      if (byte === QUOTE) return undefined;
      if (byte === -1) return CUT_SHORT;
      if (byte === LF || byte === CR) return "a string is not closed on its line; write a line break as \\n";
      if (byte !== BACKSLASH) return "a string holds a tab or another control character; write a tab as \\t";
      at++;
      if (!ESCAPES.has(bytes[at] ?? 0) && !/^u[\da-fA-F]{4}/.test(bytes.toString("latin1", at, at + 5))) {
        return "a string holds an unknown escape; write a backslash as \\\\";
      }
    }
  }

  #key(): string | undefined {
    const fault = this.#next() === QUOTE ? this.#string() : this.#expected("a key in double quotes");
    if (fault) return fault;
    if (this.#next() !== COLON) return this.#expected("a colon after the key");
    this.at++;
    return undefined;
  }

  #members(depth: number, closer: number): string | undefined {
    if (depth > LIMITS.jsonDepth) return TOO_DEEP;
    this.at++;
    while (this.#next() !== closer) {
      const fault = (closer === CLOSE_OBJECT ? this.#key() : undefined) ?? this.#value(depth);
      if (fault) return fault;
      if (this.#next() === closer) break;
      if (this.#next() !== COMMA) return this.#expected(`a comma or ${String.fromCharCode(closer)}`);
      const comma = this.at++;
      if (this.#next() === closer) {
        this.at = comma;
        return "a comma comes before a closing bracket";
      }
    }
    this.at++;
    return undefined;
  }
}
