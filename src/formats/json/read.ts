import { type ByteWindow, CR, type More } from "../byte-window.ts";
import type { Entry } from "../entries.ts";
import { badJson } from "../syntax-fault.ts";
import { readLine, readRecord } from "./record.ts";
import { CLOSE_LIST, COMMA, OPEN_LIST, OPEN_OBJECT } from "./syntax.ts";

function* take(input: ByteWindow, byte: number): Generator<More, boolean> {
  yield* input.skipSpace();
  if (input.byte !== byte) return false;
  input.step();
  yield* input.skipSpace();
  return true;
}

function* listEntries(input: ByteWindow): Generator<Entry | More> {
  let lastLine = input.line;
  yield* take(input, OPEN_LIST);
  while (!(yield* take(input, CLOSE_LIST))) {
    if (input.byte === undefined) {
      yield { id: null, ...badJson(lastLine, "the list stops before its closing ], so the file may be cut short") };
      return;
    }
    const entry = yield* readRecord(input, { inList: true, oneALine: false });
    yield entry;
    const broken = "refusal" in entry && entry.refusal.code !== "invalid_encoding";
    if (broken && input.byte === undefined) return;
    lastLine = input.line;
    const comma = yield* take(input, COMMA);
    if (broken || input.byte === undefined || comma !== (input.byte === CLOSE_LIST)) continue;
    yield { id: null, ...badJson(lastLine, comma ? "a comma comes before the closing ]" : "a comma is missing") };
  }
}

/** A log line such as `[info] …` among records opens no list. */
function opensList(input: ByteWindow): boolean {
  if (input.byte !== OPEN_LIST) return false;
  const first = input.textAfter(input.at + 1);
  const start = input.bytes.toString("latin1", first, first + 40);
  return /^(?:[{\]"]|[\w.-]+\s*,)/.test(start) || input.lineAt(first) > input.line;
}

/** Reads values one after another, whatever their layout. A list at the top stands for its elements. */
export function* jsonEntries(input: ByteWindow): Generator<Entry | More> {
  let oneALine = false;
  let tryLine = true;
  while (input.byte !== undefined) {
    const { line } = input;
    const quick: Entry | undefined = tryLine && input.byte === OPEN_OBJECT ? readLine(input) : undefined;
    if (quick) yield quick;
    else if (opensList(input)) yield* listEntries(input);
    else yield yield* readRecord(input, { inList: false, oneALine });
    oneALine ||= quick !== undefined;
    yield* take(input, COMMA);
    // Searching for a line's end again and again would be quadratic where the lines do not end in LF.
    tryLine = input.line > line && input.bytes[input.at - input.indent - 1] !== CR;
  }
}
