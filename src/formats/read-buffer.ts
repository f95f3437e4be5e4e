import { isUtf8 } from "node:buffer";
import { LIMITS } from "../model/limits.ts";

const [LF, CR] = [0x0a, 0x0d];
/** The most that a pattern given to `skipTo` may match. */
const LONGEST_MATCH = 256;
const READ_AHEAD = LIMITS.recordBytes + 4096;

/** The unread start of a stream, with LF for every line end. After `fill`, a record here is either whole or too large. */
export class ReadBuffer {
  line = 1;
  #bytes = Buffer.alloc(0);
  #at = 0;
  #ended = false;

  constructor(private readonly source: AsyncIterator<Uint8Array>) {}

  get length(): number {
    return this.#bytes.length - this.#at;
  }

  get isFull(): boolean {
    return this.length >= READ_AHEAD;
  }

  /** Returns whether anything is left to read. */
  async fill(): Promise<boolean> {
    if (this.#ended || this.isFull) return this.length > 0;
    const chunks: Uint8Array[] = [this.#bytes.subarray(this.#at)];
    for (let size = this.length; size < 3 * READ_AHEAD; ) {
      const next = await this.source.next();
      this.#ended = next.done === true;
      if (next.done) break;
      chunks.push(next.value);
      size += next.value.length;
    }
    [this.#bytes, this.#at] = [Buffer.concat(chunks), 0];
    // A last CR waits for the next chunk, which may start with its LF.
    const lineEnds = this.#ended ? /\r\n?/g : /\r\n|\r(?!$)/g;
    if (this.#bytes.includes(CR)) this.#bytes = Buffer.from(this.peek(this.length).replace(lineEnds, "\n"), "latin1");
    return this.length > 0;
  }

  /** The next bytes, with one character for each. */
  peek(length: number, from = 0): string {
    return this.#bytes.toString("latin1", this.#at + from, this.#at + from + length);
  }

  /** The next bytes as Unicode text, with the line of the first that is not UTF-8. */
  decode(length: number): { text: string; badLine?: number } {
    const text = this.#bytes.toString("utf8", this.#at, this.#at + length);
    const rows = text.includes("\ufffd") ? this.peek(length).split("\n") : [];
    const bad = rows.findIndex((row) => !isUtf8(Buffer.from(row, "latin1")));
    return { text, badLine: bad < 0 ? undefined : this.line + bad };
  }

  /** The bytes left on this line, or as many as are read ahead. */
  lineLength(): number {
    const end = this.#bytes.indexOf(LF, this.#at);
    return end < 0 ? this.length : end - this.#at;
  }

  lineAt(offset: number): number {
    const before = this.#bytes.subarray(this.#at, this.#at + offset);
    let { line } = this;
    for (let at = before.indexOf(LF); at >= 0; at = before.indexOf(LF, at + 1)) line++;
    return line;
  }

  skip(length: number): void {
    this.line = this.lineAt(length);
    this.#at += Math.min(length, this.length);
  }

  /** Skips the `length` bytes left on this line, and its end. */
  skipLine(length: number): void {
    this.line++;
    this.#at += Math.min(length + 1, this.length);
  }

  /** Skips to the next match, or else to the end of the last line. */
  async skipTo(pattern: RegExp): Promise<void> {
    while (await this.fill()) {
      const text = this.peek(4 * LONGEST_MATCH);
      const at = text.search(pattern);
      const isLast = text.length === this.length;
      this.skip(at >= 0 ? at : text.length - (isLast ? Number(text.endsWith("\n")) : LONGEST_MATCH));
      if (at >= 0 || isLast) return;
    }
  }
}
