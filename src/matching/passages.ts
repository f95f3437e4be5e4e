/** A line of the text, or a part of one: a line of an escaped string, or a slice of a very long line. */
export interface Passage {
  text: string;
  /** 1-based, in the text as sent. */
  line: number;
  /** True in a line too long to be one message, where nothing tells where a message starts or ends. */
  unbounded: boolean;
}

/** Longer lines are sliced, so that every later step works on a bounded string. */
const LONGEST_PASSAGE = 500;
const LONGEST_MESSAGE = 2000;
/** Log shippers put JSON inside a JSON string. */
const DEEPEST_JSON = 3;
/** A shorter argument is a name. */
const LEAST_REPR_WORDS = 3;

// The escape character also comes written out (JSON, shells, `cat -v`) or lost in a paste, which leaves "[31m".
const ESCAPE = String.raw`(?:\x1b|\\{1,4}(?:u001[bB]|x1[bB]|033|e)|\^\[|␛)`;
const TERMINAL_CODE = new RegExp(
  String.raw`${ESCAPE}(?:\[[0-9;:?]{0,40}[A-Za-z]|\][^\x07\x1b\n]{0,500}(?:\x07|\x1b\\)|\(B)|\[\d[\d;]{0,20}m(?!s?\])`,
  "g",
);
const INVISIBLE = /\p{Cf}/gu;
const CONTROL = /\p{Cc}/gu;
const BACKSLASH_ESCAPE = /\\(?:u([0-9a-fA-F]{4})|([nrt"'/\\]))/g;
const HOLDS_ESCAPED_STRING = /"\s?:\s?"|\w="|\\"|\\n(?:\\t|\s)|\\r\\n/;
const MESSAGE_FIELD = /\b(?:msg|message|err|error|log|stack|exception|stderr|detail)\\?"?\s?[:=]\s?\\?"/gi;
const NEXT_FIELD = /",\s?(?="[\w@.-]{1,40}"\s?:)|" (?=[\w.]{1,40}=)/g;
/** A message as a field of YAML, as in a TAP report. */
const YAML_ERROR = /(?<=(?:^|\s)error: )'([^' ]+ [^']+)'$/;
/** A message as Python shows it inside an exception or as bytes: `OSError(2, 'no such loom')`. Source code is left alone. */
const REPR =
  /(?<!\b(?:raise|throw|new) |[\w.])(?:((?:\w{1,40}\.){0,5}[A-Z]\w{2,60})\((?:\d{1,6}, )?|(?<!['"`])b)(['"])((?:\\.|(?!\2)[^\\]){1,2000})\2(?:,?\)+)?/g;

function unescaped(_sequence: string, hex: string | undefined, letter: string | undefined): string {
  if (hex) return String.fromCharCode(Number.parseInt(hex, 16));
  if (letter === "n" || letter === "r") return "\n";
  return letter === "t" ? " " : (letter ?? "");
}

/** Puts a message that a structured logger wrapped (JSON or logfmt) on lines of its own. */
function unwrapped(line: string, depth: number): string {
  if (depth === 0 || !HOLDS_ESCAPED_STRING.test(line)) return line;
  const opened = line.replace(MESSAGE_FIELD, "$&\n").replace(NEXT_FIELD, "$&\n").replace(BACKSLASH_ESCAPE, unescaped);
  return line.includes('\\":') ? unwrapped(opened, depth - 1) : opened;
}

function withoutRepr(repr: string, name: string | undefined, _quote: string, message: string): string {
  if (message.split(" ").length < LEAST_REPR_WORDS) return repr;
  const text = message.replace(BACKSLASH_ESCAPE, unescaped).replace(REPR, withoutRepr);
  return name ? `${name}: ${text}\n` : `\n${text}\n`;
}

function* slices(text: string): Generator<string> {
  let start = 0;
  while (text.length - start > LONGEST_PASSAGE) {
    const longest = text.slice(start, start + LONGEST_PASSAGE);
    const space = longest.lastIndexOf(" ");
    const length = space > LONGEST_PASSAGE / 2 ? space : LONGEST_PASSAGE;
    yield longest.slice(0, length);
    start += length;
  }
  yield text.slice(start);
}

/** The text without terminal codes, escapes, control characters and blank lines. */
export function* passagesOf(text: string): Generator<Passage> {
  let line = 0;
  for (const sent of text.split(text.includes("\n") ? "\n" : "\r")) {
    line += 1;
    if (sent === "") continue;
    for (const part of unwrapped(sent.replace(TERMINAL_CODE, "").replace(REPR, withoutRepr), DEEPEST_JSON).split(
      /[\r\n]/,
    )) {
      const unbounded = part.length > LONGEST_MESSAGE;
      for (const slice of slices(part)) {
        const clean = slice.toWellFormed().normalize("NFKC").replace(INVISIBLE, "").replace(CONTROL, "  ").trim();
        if (clean !== "") yield { text: clean.replace(YAML_ERROR, "$1"), line, unbounded };
      }
    }
  }
}
