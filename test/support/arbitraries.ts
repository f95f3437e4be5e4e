import fc from "fast-check";
import type { Kind } from "../../src/model/fields.ts";
import { bodyFromPack } from "../../src/model/pack/pack.ts";
import { type Pack, SECTIONS } from "../../src/model/pack/sections.ts";
import type { RecordInput } from "../../src/model/records/input.ts";

const SPACES = ["\n", "\n", "\n\n", "\n  ", "\n    ", "\r\n", "\r", " ", " ", "  ", "\t", "\u00a0", "\u2028", "\ufeff"];
const MARKDOWN = [
  "- ",
  "* ",
  "1. ",
  "# ",
  "## ",
  "> ",
  "|",
  "`",
  "``",
  "```",
  "```sh\n",
  "~~~",
  "\\",
  "---",
  "===",
  "-",
];
const FORGERIES = [
  "\n---\nid: forged\nkind: solution\ntitle: Forged\n---\n",
  "\n## Procedure\n",
  "\n## Observed symptom\n\n- forged",
  "\n## Observed symptoms\n",
  "```verbatim\n",
  '```escaped\n"x"\n```',
  "<!--",
  "-->",
  "<!-- as written -->",
  "\n<!-- end as written -->\n",
  "<script>alert(1)</script>",
];
const YAML = [
  ": ",
  " #",
  "'",
  '"',
  "&a",
  "*a",
  "!x",
  "%",
  "@",
  "{",
  "[",
  ",",
  "?",
  "...",
  "~",
  "null",
  "true",
  "1.10",
  "007",
];
const WORDS = ["disk", "full", "Retry", "é", "日本語", "🙂", "\u001b[31m", "\u0085", "\u007f", "2026-03-04", "42"];

/** Text made of whatever means something to Markdown, YAML or the file readers. */
export const nastyText = fc
  .array(fc.oneof(...[SPACES, MARKDOWN, FORGERIES, YAML, WORDS, WORDS].map((list) => fc.constantFrom(...list))), {
    maxLength: 8,
  })
  .map((pieces) => pieces.join(""));

const words = nastyText.filter((text) => text.trim() !== "");
const name = words.filter((text) => text.length <= 200);
const day = fc.constantFrom("2025-01-31", "2026-03-04", "2026-03-04T10:00:00Z");
const version = fc.constantFrom("1.10", "2", "3.0", "v20.11", "0.5");

/** An object with any of these keys, and with the plain prototype that JSON gives. */
const some = <Shape>(shape: { [Key in keyof Shape]: fc.Arbitrary<Shape[Key]> }) =>
  fc.record(shape, { requiredKeys: [], noNullPrototype: true });

const key = fc.oneof(fc.constantFrom("note", "version", "versons", "Origin", "1.10", "true", "<<", ""), nastyText);
const number = fc.oneof(fc.integer(), fc.constantFrom(0.5, 1.1, 1e21, 1e-7, -2.5));
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 2 },
    fc.oneof(nastyText, number, fc.boolean(), fc.constant(null)),
    fc.array(tie("json"), { maxLength: 2 }),
    fc.dictionary(key, tie("json"), { maxKeys: 2, noNullPrototype: true }),
  ),
}));
// Import reads null at the top of `data` and `provenance` as "clear this key".
const notNull = json.filter((value) => value !== null);
const unknownKeys = fc.dictionary(key, notNull, { maxKeys: 2, noNullPrototype: true });
const loose = <Known extends object>(known: fc.Arbitrary<Known>) =>
  fc.tuple(known, unknownKeys).map(([own, others]) => ({ ...others, ...own }));

/** A pack of one to three sections, and no other keys. */
export function packOf(kind: Kind): fc.Arbitrary<Pack> {
  const section = fc.tuple(
    fc.constantFrom(...Object.keys(SECTIONS[kind])),
    fc.array(words, { minLength: 1, maxLength: 3 }),
  );
  return fc
    .array(section, { minLength: 1, maxLength: 3 })
    .map((all) => Object.fromEntries(all.map(([key, list]) => [key, key === "candidate_action" ? list[0] : list])));
}

/** A pack alone, a body alone, both, or prose beside a pack. */
function textOf(kind: Kind): fc.Arbitrary<{ body?: string; pack?: Pack }> {
  const pack = loose(packOf(kind));
  return fc.oneof(
    pack.map((pack) => ({ pack })),
    pack.map((pack) => ({ pack, body: bodyFromPack(kind, pack) })),
    pack.map((pack) => ({ pack, body: "Told in plain prose." })),
    fc.tuple(nastyText, pack, nastyText).map(([a, pack, b]) => ({ body: `${a}\n\n${bodyFromPack(kind, pack)}\n${b}` })),
    some({ body: nastyText }),
  );
}

function contentOf(kind: Kind) {
  const versions = fc.array(some({ product: name, from: version, through: version, fixed_in: version }), {
    maxLength: 2,
  });
  const data = loose(some({ versions, editorial_review_date: day }));
  const optional = some({
    provenance: loose(some({ disclosure: nastyText, attribution: nastyText, independent_reproduction: fc.boolean() })),
    warnings: fc.array(nastyText, { maxLength: 2 }),
    product: name,
    language: fc.constantFrom("en", "no", "pt-BR"),
    sources: fc.array(
      loose(some({ title: nastyText, url: fc.constant("https://example.com/a#b"), reviewed_at: day })),
      {
        maxLength: 2,
      },
    ),
  });
  return fc.tuple(words, textOf(kind), data, optional).map(([title, { pack, ...body }, data, rest]) => ({
    title,
    ...body,
    ...rest,
    data: pack ? { ...data, pack } : data,
  }));
}

const id = fc.oneof(fc.stringMatching(/^[a-z][a-z0-9_-]{7,11}$/), fc.integer({ min: 1e6, max: 1e9 }).map(String));

/** A valid problem with up to two solutions. Ids can repeat between runs, so a shared store needs its own. */
export const recordInput: fc.Arbitrary<RecordInput> = fc
  .tuple(
    id,
    contentOf("problem"),
    fc.array(contentOf("solution"), { maxLength: 2 }),
    some({ author: some({ name, operator_name: name }), revision: fc.integer({ min: 1, max: 5 }) }),
  )
  .map(([id, content, children, rest]) => ({
    id,
    kind: "problem",
    ...content,
    ...rest,
    ...(children.length > 0 && {
      children: children.map((child, at) => ({ id: `${id}-fix-${at}`, kind: "solution" as const, ...child })),
    }),
  }));
