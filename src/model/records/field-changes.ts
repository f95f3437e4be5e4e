import type { Kind } from "../fields.ts";
import { digest, readableJson } from "../json.ts";
import { packFromBody } from "../pack/pack.ts";
import type { Content } from "./content.ts";
import type { FieldChange } from "./history.ts";

function fieldsAsText(content: Content | undefined, withPack: boolean): Record<string, string> {
  if (!content) return {};
  const { pack, ...data } = content.data;
  const asText = (value: unknown): string => {
    if (typeof value === "string") return value;
    return Object.keys(value ?? {}).length === 0 ? "" : readableJson(value);
  };
  const fields = Object.entries({ ...content, data: withPack ? { ...data, pack } : data });
  return Object.fromEntries(fields.map(([field, value]) => [field, asText(value)]));
}

/** The fields that differ. The pack is shown only when the body does not already tell its change. */
export function fieldChanges(kind: Kind, before: Content | undefined, after: Content): FieldChange[] {
  const bodyTellsPack = [before, after].every(
    (content) => !content || digest(packFromBody(kind, content.body)) === digest(content.data.pack),
  );
  const from = fieldsAsText(before, !bodyTellsPack);
  return Object.entries(fieldsAsText(after, !bodyTellsPack))
    .map(([field, to]) => ({ field, from: from[field] ?? "", to }))
    .filter((change) => change.from !== change.to);
}
