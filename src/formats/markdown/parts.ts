import { unstorable } from "../../model/json.ts";
import { LIMITS } from "../../model/limits.ts";
import { closesFence, fenceOf } from "../../model/pack/blocks.ts";
import { badMarkdown, type SyntaxFault, tooLarge } from "../entry.ts";
import { type AsWritten, joinAsWritten, opensAsWritten } from "./as-written.ts";

export interface Line {
  number: number;
  text: string;
  /** `text` is a whole body, to be taken letter for letter. */
  asWritten?: true;
}

/** One block of front matter and the text under it, without comments. */
export interface Part {
  line: number;
  /** Undefined for the text before the first block. */
  front: Line[] | undefined;
  body: Line[];
  bytes: number;
  fault?: SyntaxFault;
}

/** Something that is open, and takes every line until it closes. */
type Open = { line: number } & (
  | { type: "front matter" }
  | { type: "comment" }
  | { type: "code fence"; fence: string }
  | { type: "as-written text"; lines: string[]; marks: AsWritten }
);

const DASHES = /^-{3,}$/;
/** Prose may follow a rule with "Note: …", but hardly with a key. */
const KEY =
  /^(?:["']?(?:[a-z][a-z_]*|I[Dd]|Kind|KIND|Title|TITLE)["']? ?:(?:\s|$)|(?:id|kind|title):|\{\s*"?(?:id|kind)\b)/;

export const indentOf = (text: string): number => text.length - text.trimStart().length;

/** Cuts a file into parts, a line at a time. */
export class PartSplitter {
  #part: Part = { line: 1, front: undefined, body: [], bytes: 0 };
  #open: Open | undefined;
  /** The indentation of the last block's dashes. Deeper dashes belong to a value or a list item. */
  #margin = Number.POSITIVE_INFINITY;
  /** A line of dashes with the blank lines and YAML comments after it. The next line tells what it is. */
  #rule: Line[] = [];

  /** Returns the part that this line has shown to be complete, if any. */
  push(line: Line, fault?: SyntaxFault): Part | undefined {
    const opens = this.#rule.length > 0 && KEY.test(line.text.trim());
    const finished = opens ? this.#startPart() : undefined;
    const part = this.#part;
    const unfit = unstorable(line.text);
    part.bytes += Buffer.byteLength(line.text) + 1;
    part.fault ??= fault ?? (unfit ? badMarkdown(line.number, `This line ${unfit}.`) : undefined);
    if (this.#open) this.#inside(this.#open, line);
    else this.#outside(line);
    return finished;
  }

  end(): Part {
    const open = this.#open;
    if (open) this.#part.fault ??= badMarkdown(open.line, `The ${open.type} that starts here is never closed.`);
    return this.#part;
  }

  #keep<Item>(list: Item[] | undefined, item: Item): void {
    if (this.#part.bytes <= LIMITS.recordBytes) list?.push(item);
    else this.#part.fault ??= tooLarge(this.#part.line);
  }

  #startPart(): Part {
    const finished = this.#part;
    const [dashes = { number: 1, text: "" }, ...front] = this.#rule.splice(0);
    finished.body = finished.body.filter((line) => line.number < dashes.number);
    this.#part = { line: dashes.number, front, body: [], bytes: 0 };
    this.#open = { type: "front matter", line: dashes.number };
    this.#margin = indentOf(dashes.text);
    return finished;
  }

  #inside(open: Open, line: Line): void {
    const text = line.text.trim();
    if (open.type === "front matter") {
      if ((DASHES.test(text) || text === "...") && indentOf(line.text) < this.#margin + 2) this.#open = undefined;
      else this.#keep(this.#part.front, line);
    } else if (open.type === "code fence") {
      if (closesFence(text, open.fence)) this.#open = undefined;
      this.#keep(this.#part.body, line);
    } else if (open.type === "comment") this.#inComment(line);
    else if (text !== open.marks.closer) this.#keep(open.lines, line.text);
    else {
      this.#keep(this.#part.body, { number: open.line, text: joinAsWritten(open.lines, open.marks), asWritten: true });
      this.#open = undefined;
    }
  }

  #inComment({ number, text }: Line): void {
    const end = text.indexOf("-->");
    if (end < 0) return;
    this.#open = undefined;
    const rest = text.slice(end + 3).trim();
    if (rest) this.#keep(this.#part.body, { number, text: rest });
  }

  #outside(line: Line): void {
    const text = line.text.trim();
    if (DASHES.test(text) && indentOf(line.text) < this.#margin + 2) this.#rule = [line];
    else if (this.#rule.length > 0 && /^(?:$|#(?!#))/.test(text)) this.#keep(this.#rule, line);
    else this.#rule = [];

    const marks = opensAsWritten(text);
    const fence = fenceOf(text);
    if (marks) this.#open = { type: "as-written text", line: line.number, lines: [], marks };
    else if (text.startsWith("<!--")) {
      this.#open = { type: "comment", line: line.number };
      this.#inComment(line);
    } else {
      if (fence) this.#open = { type: "code fence", line: line.number, fence };
      this.#keep(this.#part.body, line);
    }
  }
}
