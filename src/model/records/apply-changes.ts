import { Refusal } from "../errors.ts";
import type { Kind } from "../fields.ts";
import { digest, type JsonObject } from "../json.ts";
import { describeBytes, LIMITS } from "../limits.ts";
import { settleBodyAndPack } from "../pack/pack.ts";
import { inheritedSources, inheritsSources } from "./cited-sources.ts";
import type { Author, Content, Data, Provenance } from "./content.ts";

/** A field that is left out stays as it is, and null clears it. */
export type ContentChanges = { [Key in keyof Content]?: Content[Key] | null };

/** Merges by top-level key. A null is kept only where it is the stored value, or the record is new. */
function mergeKeys<Value extends JsonObject>(previous: Value | undefined, sent: Value | null | undefined): Value {
  if (sent === null || !previous) return { ...sent } as Value;
  const merged = Object.entries({ ...previous, ...sent });
  return Object.fromEntries(merged.filter(([key, value]) => value !== null || previous[key] === null)) as Value;
}

function withPack(data: Data, pack: Data["pack"]): Data {
  if (pack) return { ...data, pack };
  const { pack: dropped, ...rest } = data;
  return dropped === null ? data : rest;
}

/** The content that results from `sent`. `author` is used for a new record that claims none. */
export function applyChanges(kind: Kind, previous: Content | undefined, sent: ContentChanges, author: Author): Content {
  const pick = <Key extends keyof Content>(key: Key, cleared: Content[Key]): Content[Key] =>
    (sent[key] === undefined ? previous?.[key] : (sent[key] as Content[Key] | null)) ?? cleared;
  const title = pick("title", "");
  if (!title) {
    throw new Refusal("invalid_input", `A new ${kind} needs a title.`, [{ pointer: "/title", detail: "is required" }]);
  }
  const { body, pack } = settleBodyAndPack(
    kind,
    previous && { body: previous.body, pack: previous.data.pack ?? undefined },
    { body: sent.body, pack: sent.data === null ? null : sent.data?.pack },
  );
  return {
    title,
    body,
    language: pick("language", "en"),
    product: pick("product", null),
    author: pick("author", author),
    provenance: mergeKeys<Provenance>(previous?.provenance, sent.provenance),
    data: withPack(mergeKeys<Data>(previous?.data, sent.data), pack),
    sources: pick("sources", []),
    warnings: pick("warnings", []),
  };
}

export function sameContent(a: Content, b: Content): boolean {
  return a.title === b.title && a.body === b.body && digest(a) === digest(b);
}

/** The inherited fields in which a solution differs from what its problem would give it. */
export function ownFields(
  solution: Content,
  problem: Content,
): Partial<Pick<Content, "product" | "language" | "sources">> {
  return {
    ...(solution.product !== problem.product && { product: solution.product }),
    ...(solution.language !== problem.language && { language: solution.language }),
    ...(!inheritsSources(solution, problem) && { sources: solution.sources }),
  };
}

/** A solution follows its problem in each field that it neither sends nor has made its own. */
export function applySolutionChanges(
  previous: Content | undefined,
  sent: ContentChanges,
  author: Author,
  problem: { before: Content; after: Content },
): Content {
  const content = applyChanges("solution", previous, sent, author);
  const own = previous ? ownFields(previous, problem.before) : {};
  const follows = (key: "product" | "language" | "sources"): boolean => sent[key] === undefined && !(key in own);
  return {
    ...content,
    ...(follows("product") && { product: problem.after.product }),
    ...(follows("language") && { language: problem.after.language }),
    ...(follows("sources") && { sources: inheritedSources(problem.after, content) }),
  };
}

/** Changes add up, so the limit holds for the result too. The body is left out, as it may repeat the pack. */
export function assertWithinLimit({ body, ...rest }: Content): void {
  if (Math.max(Buffer.byteLength(body), Buffer.byteLength(JSON.stringify(rest))) > LIMITS.recordBytes + 4096) {
    throw new Refusal("too_large", `The record would pass the limit of ${describeBytes(LIMITS.recordBytes)}.`);
  }
}
