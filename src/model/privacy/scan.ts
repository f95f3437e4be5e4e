import { childrenOf, pointerTo } from "../json.ts";
import { namedSecret } from "./named-secrets.ts";
import type { Span } from "./rule.ts";
import { findSpans } from "./spans.ts";

/** Says where and what sort. It never holds the text that was found. */
export interface Finding {
  kind: Span["kind"];
  rule: string;
  pointer: string;
  /** Within the string at `pointer`, from 1. */
  line: number;
}

/** A finding with the text that was found, for the editor who decides on it. It is never stored or logged. */
export interface QuotedFinding extends Finding {
  found: string;
}

type Hit = Omit<QuotedFinding, "pointer">;
type Visitor = (text: string, path: readonly string[], isKey: boolean) => void;

export const MOST_FINDINGS = 20;

/** No rule matches across this, so many strings can be scanned as one. */
const SEPARATOR = "\n\0\n";

/** A key is visited with the path of its object, since the key itself may be the secret. */
function eachString(value: unknown, visit: Visitor, path: string[] = []): void {
  if (typeof value === "string") visit(value, path, false);
  if (typeof value !== "object" || value === null) return;
  for (const [key, child] of childrenOf(value)) {
    if (typeof key === "string") visit(key, path, true);
    path.push(String(key));
    eachString(child, visit, path);
    path.pop();
  }
}

/** The hits of each text that has any, from one pass over them all. */
function hitsByText(texts: string[], allowInternalNames: boolean): Map<string, Hit[]> {
  const spans = findSpans(texts.join(SEPARATOR), allowInternalNames);
  const hits = new Map<string, Hit[]>();
  let next = 0;
  let offset = 0;
  for (const text of texts) {
    const first = next;
    while ((spans[next]?.start ?? Number.POSITIVE_INFINITY) < offset + text.length) next++;
    if (next > first) hits.set(text, withLines(text, offset, spans.slice(first, next)));
    offset += text.length + SEPARATOR.length;
  }
  return hits;
}

function withLines(text: string, offset: number, spans: Span[]): Hit[] {
  const hits = new Map<string, Hit>();
  let line = 1;
  let lineEnd = text.indexOf("\n");
  for (const { kind, rule, start, end } of spans) {
    for (; lineEnd >= 0 && lineEnd < start - offset; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    const found = text.slice(start - offset, end - offset);
    hits.set(`${line} ${rule} ${found}`, { kind, rule, line, found });
  }
  return [...hits.values()];
}

/**
 * Likely secrets, then private context, in every string and key of a JSON value.
 * The value's depth must be bounded already, as `assertStorable` does.
 */
export function quoteFindings(value: unknown, allowInternalNames = false): QuotedFinding[] {
  const texts = new Set<string>();
  eachString(value, (text) => texts.add(text));
  const hits = hitsByText([...texts], allowInternalNames);
  const found: Record<Finding["kind"], QuotedFinding[]> = { secret: [], private_context: [] };
  eachString(value, (text, path, isKey) => {
    const own = hits.get(text) ?? [];
    const rule =
      isKey || own.some(({ kind }) => kind === "secret") ? undefined : namedSecret(path.at(-1) ?? "", text, true);
    for (const hit of rule ? [{ kind: "secret" as const, rule, line: 1, found: text }] : own) {
      found[hit.kind].push({ ...hit, pointer: pointerTo(path) });
    }
  });
  return [...found.secret, ...found.private_context];
}

/** The first findings, without their text. */
export async function scanValue(value: unknown, allowInternalNames = false): Promise<Finding[]> {
  const first = quoteFindings(value, allowInternalNames).slice(0, MOST_FINDINGS);
  return first.map(({ kind, rule, line, pointer }) => ({ kind, rule, line, pointer }));
}
