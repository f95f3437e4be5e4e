import { isReversed } from "../assessment/versions.ts";
import type { FieldError } from "../errors.ts";
import type { Kind } from "../fields.ts";
import { type Content, signaturesOf } from "./content.ts";

const NO_SIGNATURE =
  "there is no signature, so lookup will never find this problem; `share` takes the tool's output and chooses one";

function warningsOf(kind: Kind, { body, data }: Content): FieldError[] {
  const isUnfindable = kind === "problem" && signaturesOf(data).length === 0;
  const isBare = body.trim() === "" && (kind === "solution" || isUnfindable);
  return [
    ...(isUnfindable ? [{ pointer: "/data/symptom_signature/literal_error_text", detail: NO_SIGNATURE }] : []),
    ...(isBare ? [{ pointer: "/body", detail: `is empty, so the ${kind} says nothing but its title` }] : []),
    ...(data.versions ?? []).flatMap((range, index) =>
      isReversed(range) ? { pointer: `/data/versions/${index}`, detail: "ends before it starts" } : [],
    ),
  ];
}

/** What is allowed but probably a slip. Of a revision, only what the one before it did not have. */
export function contentWarnings(kind: Kind, content: Content, previous?: Content): FieldError[] {
  const earlier = new Set(previous ? warningsOf(kind, previous).map(({ pointer }) => pointer) : []);
  return warningsOf(kind, content).filter(({ pointer }) => !earlier.has(pointer));
}
