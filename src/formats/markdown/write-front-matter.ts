import { type Node, Pair, Scalar, stringify, YAMLMap, YAMLSeq } from "yaml";
import { INDENTED_LEVELS, isObject, type JsonObject } from "../../model/json.ts";
import { splitLines } from "../../model/pack/blocks.ts";
import { RecordInput } from "../../model/records/input.ts";
import { type ExpectedSchema, keyMeantBy, namesVersion, schemaOfItem, schemaOfKey } from "./front-matter-schema.ts";

const OPTIONS = { lineWidth: 0, doubleQuotedAsJSON: true, flowCollectionPadding: false };

/** Derived keys whose small objects read best on one line each. */
const COMPACT = new Set(["pagination", "support", "freshness", "groups", "outcomes"]);

/** Odd white space is escaped, so that every value is one line and no text can end the block. */
function textNode(text: string, quoted = false): Scalar {
  const node = new Scalar(text);
  if (quoted || /[^\S ]|\p{Cc}/u.test(text)) node.type = "QUOTE_DOUBLE";
  return node;
}

function mapNode(fields: JsonObject, expected: ExpectedSchema, compact: boolean, level = 0): YAMLMap {
  const map = new YAMLMap();
  for (const [key, value] of Object.entries(fields)) {
    if (value === undefined) continue;
    const node = nodeOf(
      value,
      schemaOfKey(expected, key),
      compact || (expected === RecordInput && COMPACT.has(key)),
      level + 1,
    );
    if (typeof value === "number" && namesVersion(key)) {
      node.tag = /^-?\d+$/.test(String(value)) ? "tag:yaml.org,2002:int" : "tag:yaml.org,2002:float";
    }
    map.items.push(new Pair(textNode(key, keyMeantBy(expected, key) !== undefined), node));
  }
  const isFlat = Object.values(fields).every((value) => typeof value !== "object" || value === null);
  map.flow = level >= INDENTED_LEVELS || (compact && isFlat);
  return map;
}

function nodeOf(value: unknown, expected: ExpectedSchema, compact: boolean, level: number): Node {
  if (typeof value === "string") return textNode(value);
  if (isObject(value)) return mapNode(value, expected, compact, level);
  if (!Array.isArray(value)) return new Scalar(value === 0 ? 0 : value);
  const list = new YAMLSeq();
  list.items = value.map((item) => nodeOf(item, schemaOfItem(expected), compact, level + 1));
  list.flow = level >= INDENTED_LEVELS;
  return list;
}

/** A block of front matter that `FrontMatter` reads back as exactly `fields`. */
export function frontMatter(fields: JsonObject, comments: string[]): string {
  const notes = comments.flatMap(splitLines).map((line) => `${`# ${line.replace(/\p{Cc}/gu, " ")}`.trimEnd()}\n`);
  return `---\n${notes.join("")}${stringify(mapNode(fields, RecordInput, false), OPTIONS)}---\n`;
}
