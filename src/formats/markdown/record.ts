import { Refusal } from "../../model/errors.ts";
import type { Kind } from "../../model/fields.ts";
import { isObject, type JsonObject } from "../../model/json.ts";
import { packFromBody } from "../../model/pack/pack.ts";
import { SECTIONS, type SectionKey } from "../../model/pack/sections.ts";
import { checkRecord, type RecordInput } from "../../model/records/input.ts";
import { badMarkdown, SyntaxFaultError } from "../entry.ts";
import { readBody } from "./body.ts";
import { FrontMatter } from "./front-matter.ts";
import type { Part } from "./parts.ts";

interface ReadPart {
  fields: JsonObject;
  lineOf: (path: string[]) => number;
}

/** Front matter that holds a section with text holds the whole pack. Otherwise it only adds to the body's. */
export function holdsWholePack(kind: Kind, pack: JsonObject): boolean {
  const hasText = (entry: unknown): boolean => entry !== null && (typeof entry !== "string" || entry.trim() !== "");
  return Object.keys(SECTIONS[kind]).some((key) => [pack[key] ?? []].flat().some(hasText));
}

function withPack(kind: Kind, body: string, data: unknown = {}): unknown {
  const sections = packFromBody(kind, body);
  if (!sections || !isObject(data)) return undefined;
  const stated = data.pack ?? {};
  if (!isObject(stated) || holdsWholePack(kind, stated)) return data;
  return { ...data, pack: { ...sections, ...stated, ...sections } };
}

/** `version: 1.10` is short for a range of that one version. */
function expandVersion({ version, ...fields }: JsonObject): JsonObject | undefined {
  const data = fields.data ?? {};
  if (typeof version !== "string" || !isObject(data) || "versions" in data) return undefined;
  const product = typeof fields.product === "string" ? { product: fields.product } : {};
  return { ...fields, data: { ...data, versions: [{ ...product, from: version, through: version }] } };
}

function readPart(part: Part, kind: Kind): ReadPart {
  if (part.fault) throw new SyntaxFaultError(part.fault);
  if (!part.front) {
    const line = part.body.find(({ text }) => text.trim() !== "")?.number ?? 1;
    throw new SyntaxFaultError(
      badMarkdown(line, "A record starts with front matter: a line of ---, its keys, and another ---."),
    );
  }
  const front = new FrontMatter(part.front);
  const body = readBody(kind, part.body, front.fields.title);
  const lineOf = (path: string[]): number =>
    (path[1] === "pack" ? body.sectionLines.get(path[2] as SectionKey) : undefined) ?? front.lineOf(path) ?? part.line;
  if ("body" in front.fields && body.text !== "") {
    throw new SyntaxFaultError(
      badMarkdown(lineOf(["body"]), "The body is given twice: as a key, and under the front matter."),
    );
  }
  const fields: JsonObject = { kind, body: body.text, ...(expandVersion(front.fields) ?? front.fields) };
  if (body.title) fields.title ??= body.title;
  const data = withPack(kind, body.text, fields.data);
  return { fields: data === undefined ? fields : { ...fields, data }, lineOf };
}

/** A record from its part and those of its solutions. It throws the first fault, with its line. */
export function readParts(kind: Kind, head: Part, solutions: Part[]): RecordInput {
  const record = readPart(head, kind);
  const children = solutions.map((part) => readPart(part, "solution"));
  if (children.length > 0 && "children" in record.fields) {
    throw new SyntaxFaultError(
      badMarkdown(record.lineOf(["children"]), "Solutions are given twice: as a key, and as blocks."),
    );
  }
  try {
    return checkRecord({ ...record.fields, ...(children.length > 0 && { children: children.map((it) => it.fields) }) });
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    const path = (refusal.errors[0]?.pointer ?? "").split("/").slice(1);
    const child = path[0] === "children" ? children[Number(path[1])] : undefined;
    throw new SyntaxFaultError({ line: child ? child.lineOf(path.slice(2)) : record.lineOf(path), refusal });
  }
}
