import {
  type ErrorCode,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  type Scalar,
  type YAMLMap,
} from "yaml";
import { z } from "zod";
import type { JsonObject } from "../../model/json.ts";
import { LIMITS } from "../../model/limits.ts";
import { RecordInput } from "../../model/records/input.ts";
import { badMarkdown, SyntaxFaultError } from "../entry.ts";
import { type ExpectedSchema, keyMeantBy, namesVersion, schemaOfItem, schemaOfKey } from "./front-matter-schema.ts";
import type { Line } from "./parts.ts";

const QUOTE_IT = "put the value in quotes";
const TOO_DEEP = `it is nested past the limit of ${LIMITS.jsonDepth} levels`;

/** The parser's own messages may quote the file, which may hold a secret. */
const CAUSES: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: "a backslash in double quotes starts an escape; use single quotes",
  BAD_INDENT: "the indentation does not match the lines around it, or a bracket is not closed",
  BAD_SCALAR_START: `a value starts with a sign that YAML reserves; ${QUOTE_IT}`,
  BLOCK_AS_IMPLICIT_KEY: `a value holds ": ", or the next line is indented too far; ${QUOTE_IT}`,
  MISSING_CHAR: "a colon and space, a closing quote or a closing bracket is missing",
  MULTILINE_IMPLICIT_KEY: "a key needs a colon and a space after it",
  RESOURCE_EXHAUSTION: TOO_DEEP,
  TAG_RESOLVE_FAILED: `a value starts with !; ${QUOTE_IT}`,
};

/** A block of YAML as JSON values, with the line of each key. */
export class FrontMatter {
  readonly fields: JsonObject;
  readonly #counter = new LineCounter();
  readonly #root: YAMLMap;

  constructor(private readonly lines: Line[]) {
    // YAML forbids the tabs that some editors indent with.
    const text = lines.map((line) => line.text.replace(/^\t+/, (tabs) => "  ".repeat(tabs.length))).join("\n");
    // The parser's check for repeated keys is quadratic, so `#object` does it.
    const options = { lineCounter: this.#counter, prettyErrors: false, uniqueKeys: false, resolveKnownTags: false };
    const { contents, errors, warnings } = parseDocument(`${text}\n`, options);
    const error = errors[0] ?? warnings[0];
    const fallback = `it is not valid YAML; check the indentation and the closing ---, or ${QUOTE_IT}`;
    if (error) this.#refuse(error.pos[0], CAUSES[error.code] ?? fallback);
    if (!isMap(contents)) this.#refuse(0, "each line needs a key, a colon and a space");
    this.#root = contents;
    this.fields = this.#object(contents, RecordInput, 1);
  }

  /** The line of the deepest key or item of `path` that is there. */
  lineOf(path: string[]): number | undefined {
    let node: unknown = this.#root;
    let offset: number | undefined;
    for (const key of path) {
      const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.source === key) : undefined;
      node = isSeq(node) ? node.items[Number(key)] : pair?.value;
      const start = pair?.key ?? node;
      if (isNode(start)) offset = start.range?.[0];
    }
    return offset === undefined ? undefined : this.#lineAt(offset);
  }

  #lineAt(offset: number): number {
    return (this.lines[this.#counter.linePos(offset).line - 1] ?? this.lines.at(-1))?.number ?? 1;
  }

  #refuse(where: unknown, cause: string): never {
    const offset = isNode(where) ? where.range?.[0] : where;
    throw new SyntaxFaultError(badMarkdown(this.#lineAt(Number(offset ?? 0)), `In the front matter, ${cause}.`));
  }

  #value(node: unknown, expected: ExpectedSchema, depth: number, isText = false): unknown {
    if (!isNode(node)) return null;
    if (depth > LIMITS.jsonDepth) this.#refuse(node, TOO_DEEP);
    if (!node.anchor) {
      if (isMap(node)) return this.#object(node, expected, depth + 1);
      if (isSeq(node)) return node.items.map((item) => this.#value(item, schemaOfItem(expected), depth + 1));
      if (isScalar(node)) return this.#scalar(node, expected, isText);
    }
    return this.#refuse(node, `a value starts with & or *, and anchors are not read; ${QUOTE_IT}`);
  }

  /** YAML's guess at a type stands only where it loses nothing and the model takes it. */
  #scalar(node: Scalar, expected: ExpectedSchema, isText: boolean): unknown {
    const { value, source = "" } = node;
    if (node.type === "PLAIN" && /^[^\s#]/.test(node.comment ?? "")) {
      this.#refuse(node, `# starts a comment, which would cut this value short; ${QUOTE_IT}`);
    }
    if (typeof value === "string" || node.tag) return value;
    if (typeof value === "number" && (isText || String(value) !== source)) return source;
    return !expected || z.safeParse(expected, value).success ? value : source;
  }

  #object(map: YAMLMap, expected: ExpectedSchema, depth: number): JsonObject {
    const fields = new Map<string, unknown>();
    for (const { key, value } of map.items) {
      if (!isScalar(key)) this.#refuse(key ?? map, `a key is not plain text; if this is a value, ${QUOTE_IT}`);
      const name = key.source ?? "";
      if (fields.has(name)) this.#refuse(key, "this key is given twice");
      const meant = depth > 1 && key.type === "PLAIN" ? keyMeantBy(expected, name) : undefined;
      if (meant) this.#refuse(key, `this key looks misspelt; did you mean "${meant}"? To keep it, put it in quotes`);
      fields.set(name, this.#value(value, schemaOfKey(expected, name), depth, namesVersion(name)));
    }
    return Object.fromEntries(fields);
  }
}
