import { isDeepStrictEqual } from "node:util";
import type { Kind } from "../../model/fields.ts";
import type { JsonObject } from "../../model/json.ts";
import { splitLines } from "../../model/pack/blocks.ts";
import { negativeResults } from "../../model/pack/negative-results.ts";
import { bodyFromPack, packFromBody } from "../../model/pack/pack.ts";
import type { Data } from "../../model/records/content.ts";
import type { RecordDocument } from "../../model/records/document.ts";
import type { ChildInput, RecordInput } from "../../model/records/input.ts";
import { SyntaxFaultError } from "../entry.ts";
import { wrapAsWritten } from "./as-written.ts";
import { readBody } from "./body.ts";
import { PartSplitter } from "./parts.ts";
import { holdsWholePack } from "./record.ts";
import { frontMatter } from "./write-front-matter.ts";

type Written = Pick<ChildInput, "id" | "title" | "body" | "data"> & JsonObject;

/** Whether import would find exactly `body` under a block of front matter, with nothing of it left open. */
function readsBack(kind: Kind, body: string, title: string | undefined): boolean {
  const splitter = new PartSplitter();
  const lines = splitLines(`---\nid: a\n---\n${body}`);
  const finished = lines.flatMap((text, number) => splitter.push({ number, text }) ?? []);
  const part = splitter.end();
  try {
    return finished.length === 1 && !part.fault && readBody(kind, part.body, title).text === body;
  } catch (error) {
    if (error instanceof SyntaxFaultError) return false;
    throw error;
  }
}

/** `data` without the sections that the body gives. */
function dataBesideBody(kind: Kind, body: string, data: Data): Data | undefined {
  const sections = packFromBody(kind, body);
  const { pack, ...rest } = data;
  if (!sections || !pack) return data;
  const others = Object.fromEntries(Object.entries(pack).filter(([key]) => !Object.hasOwn(sections, key)));
  const same = Object.entries(sections).every(([key, entries]) => isDeepStrictEqual(pack[key], entries));
  if (!same || holdsWholePack(kind, others)) return data;
  if (Object.keys(others).length > 0) return { ...data, pack: others };
  return Object.keys(rest).length > 0 ? rest : undefined;
}

function block(kind: Kind, record: Written, comments: string[] = []): string {
  const { id, title, body: given, ...fields } = record;
  const body = given ?? bodyFromPack(kind, record.data?.pack ?? {});
  const data = record.data && dataBesideBody(kind, body, record.data);
  const front = frontMatter({ id, kind, title, ...fields, data }, comments);
  if (body === "") return front;
  return `${front}\n${readsBack(kind, body, title) ? body : wrapAsWritten(body)}\n`;
}

function blocks(kind: Kind, record: Written, children: Written[], comments?: string[]): string {
  return [block(kind, record, comments), ...children.map((child) => block("solution", child))].join("\n");
}

/** Markdown to edit and import. `comments` are notes to the editor, which import ignores. */
export function recordInputMarkdown({ children, ...record }: RecordInput, comments: string[] = []): string {
  return blocks(record.kind, record, children ?? [], comments);
}

const unlessEmpty = <Item>(list: Item[]): Item[] | undefined => (list.length > 0 ? list : undefined);

/** What `.md` serves. It imports as unchanged, and it leads with what a reader must know before acting. */
export function recordMarkdown(document: RecordDocument): string {
  const record = {
    id: document.id,
    title: document.title,
    problem_id: document.problem_id,
    product: document.product,
    status: document.status,
    status_reason: document.status_reason,
    superseded_by: document.superseded_by,
    notices: unlessEmpty(document.notices),
    warnings: document.warnings,
    support: document.support,
    freshness: document.freshness,
    canonical_url: document.canonical_url,
    revision: document.revision,
    current_revision: document.current_revision,
    language: document.language,
    created_at: document.created_at,
    revised_at: document.revised_at,
    updated_at: document.updated_at,
    author: document.author,
    submitted_by: document.submitted_by,
    provenance: document.provenance,
    sources: document.sources,
    relations: document.relations,
    wordings: document.wordings,
    // The body has its own. These are the ones that it took over from duplicates.
    negative_results: unlessEmpty(
      document.negative_results.slice(negativeResults(document.kind, document.data).length),
    ),
    groups: unlessEmpty(document.groups),
    outcomes: unlessEmpty(document.outcomes),
    feedback: unlessEmpty(document.feedback),
    pagination: document.pagination,
    data: document.data,
    body: document.body,
  };
  return blocks(document.kind, record, document.children);
}
