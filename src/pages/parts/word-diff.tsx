import { type ChangeObject, diffLines, diffWordsWithSpace } from "diff";
import type { Child } from "hono/jsx";
import type { JSX } from "hono/jsx/jsx-runtime";
import type { FieldChange } from "../../model/records/history.ts";
import { counted, label } from "../words.ts";
import { plainFields } from "./plain-fields.ts";

type Piece = Pick<ChangeObject<string>, "value" | "added" | "removed">;

const PAGE_TIME_LIMIT_MS = 200;
const CONTEXT_LINES = 2;

/** By words, or by lines when too many words differ, or as one replacement when even that is too much work. */
function compare({ from, to }: FieldChange, deadline: number): Piece[] {
  const bounds = (): { maxEditLength: number; timeout: number } => ({
    maxEditLength: 600,
    timeout: deadline - performance.now(),
  });
  return (
    diffWordsWithSpace(from, to, bounds()) ??
    diffLines(from, to, bounds()) ?? [
      { value: from, added: false, removed: true },
      { value: to, added: true, removed: false },
    ]
  );
}

/** A space that two rewritten words happen to share would chop one rewritten phrase into confetti. */
function joinPhrases(pieces: Piece[]): Child[] {
  const parts: Child[] = [];
  let [removed, added] = ["", ""];
  const flush = (): void => {
    parts.push(removed && <del>{removed}</del>, added && <ins>{added}</ins>);
    [removed, added] = ["", ""];
  };
  pieces.forEach((piece, index) => {
    const [first, last] = [index === 0, index === pieces.length - 1];
    const bridge = piece.value === " " && !first && !last;
    if (piece.added || piece.removed || bridge) {
      if (!piece.added) removed += piece.value;
      if (!piece.removed) added += piece.value;
    } else {
      flush();
      parts.push(folded(piece.value, first, last));
    }
  });
  flush();
  return parts;
}

function folded(unchanged: string, first: boolean, last: boolean): Child {
  const lines = unchanged.split("\n");
  const [head, tail] = [first ? 0 : CONTEXT_LINES + 1, last ? 0 : CONTEXT_LINES + 1];
  const hidden = lines.length - head - tail;
  if (hidden < 3) return unchanged;
  const fold = <span class="fold">{counted(hidden, "unchanged line")}</span>;
  return [lines.slice(0, head).join("\n"), fold, lines.slice(head + hidden).join("\n")];
}

/** The fields that a change gives as JSON. */
const STRUCTURED = /(?:^|: )(?:author|provenance|data|sources|warnings|relations)$/;

function asLines(json: string): string {
  const lines = plainFields(json && JSON.parse(json)).flatMap(([name, texts]) =>
    texts.map((text) => (name ? `${name}: ${text}` : text)),
  );
  return lines.join("\n");
}

function inPlainWords({ field, from, to }: FieldChange): FieldChange {
  const name = label(field.replace(/\bdata$/, "details").replace(/\bbody$/, "text"));
  const lines = STRUCTURED.test(field) && { from: asLines(from), to: asLines(to) };
  // Where only an empty key differs, nothing but the JSON shows it.
  return lines && lines.from !== lines.to ? { field: name, ...lines } : { field: name, from, to };
}

/** A page with many diffs gives them all one of these. */
export const diffDeadline = (): number => performance.now() + PAGE_TIME_LIMIT_MS;

export function WordDiff({
  changes,
  deadline = diffDeadline(),
}: {
  changes: FieldChange[];
  deadline?: number;
}): JSX.Element {
  return (
    <>
      {changes.map(inPlainWords).map((change) => (
        <figure class="diff">
          <figcaption>{change.field}</figcaption>
          <div>{joinPhrases(compare(change, deadline))}</div>
        </figure>
      ))}
    </>
  );
}
