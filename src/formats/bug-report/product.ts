import { productSlug } from "../../model/fields.ts";
import { KNOWN_PRODUCTS, mentionOf, type Product, productNamed } from "./known-products.ts";
import type { Field } from "./markup.ts";

interface Clues {
  url: string | undefined;
  title: string;
  /** The report as it was written, checklists included: they link to the project. */
  text: string;
  /** Its sentences alone. Pasted output names many things that the report is not about. */
  prose: string;
  headings: string[];
  fields: Field[];
}

/** What stands before a number, or before "version", without being the subject of a report. */
const NO_PRODUCT =
  /^(?:os|mac ?os|windows|linux|ubuntu|debian|fedora|alpine|ios|android|wsl2?|x64|x86|arm64|amd64|kernel|chrome|firefox|safari|browser|llvm|api|cli|sdk|app|server|client|package|library|extension|plugin|driver|http|tls|opus|sonnet|haiku|gpt|error|regression|bug|crash|versions?|release|latest|current|affected|exact|your|my|the|an?|which|what|in|on|to|of|from|since|after|before|with|and|or|for|is|than|at|by|using|update|upgrade|last|previous|first|operating|system|working|fixed)\b/i;

const REPOSITORY =
  /\bgit(?:hub|lab)\.com\/([\w.-]{1,60}\/[\w.-]{1,100})(?:\/-)?\/(?:issues|discussions|blob\/\w+\/(?:CONTRIB|CODE_OF))/;

export function repositoryOf(text: string | undefined): string | undefined {
  return REPOSITORY.exec(text ?? "")?.[1];
}

function productAt(repository: string): Product {
  const known = KNOWN_PRODUCTS.find(({ repositories }) => repositories?.includes(repository.toLowerCase()));
  const [owner = "", name = ""] = repository.split("/");
  return known ?? productNamed(/^(?:cli|core|server|client|app|issues|feedback|sdk)$/.test(name) ? owner : name);
}

/** The "Foo" of "Foo version", "Version of Foo" and "What version of Foo are you using?". */
function versionedName(label: string): string | undefined {
  const bare = label.replaceAll("`", "");
  const name = (/version of ([\w.-]+(?: [A-Z]\w+)?)/i.exec(bare) ??
    /^([\w.+#-]+(?: [\w.-]+){0,2}?) (?:--)?versions?\b/i.exec(bare))?.[1];
  return name && !NO_PRODUCT.test(name) ? name : undefined;
}

/** Names that a version number follows: "Redis 7.2.4", "esbuild v0.21". */
function numberedNames(text: string): string[] {
  const found = text.matchAll(
    /(?<![\w./-])([A-Za-z][\w.+-]{1,29})(?:( v| version |@)| )\d{1,4}\.\d{1,4}(\.\d)?(?! ?(?:[KMG]i?B|m?s|sec\w*|x|%)\b)/g,
  );
  return [...found]
    .filter(([, name = "", sign, third]) => !NO_PRODUCT.test(name) && (sign || third || /[A-Z]/.test(name)))
    .map(([, name = ""]) => name);
}

type Vote = [product: Product, weight: number];

/** Earlier names weigh more: a report names its subject before its surroundings. */
function named(names: (string | undefined)[], weight: number): Vote[] {
  const distinct = [...new Set(names)].flatMap((name) => name || []).slice(0, 8);
  return distinct.map((name, at) => [productNamed(name), weight / (1 + at / 4)]);
}

function countIn(text: string, product: Product, followedBy = ""): number {
  return text.match(new RegExp(mentionOf(product) + followedBy, "gi"))?.length ?? 0;
}

function votesForKnown({ text }: Clues): Vote[] {
  return KNOWN_PRODUCTS.map((product) => {
    const byTemplate = product.ownLabels?.some((label) => text.includes(label)) ? 30 : 0;
    const byVersion = countIn(text, product, String.raw`\**:?\** v?\d+\.\d`) > 0 ? 6 : 0;
    return [product, byTemplate + byVersion + 0.75 * Math.min(4, countIn(text, product))];
  });
}

function votes(clues: Clues): Vote[] {
  const { title, text, prose, headings, fields } = clues;
  const valuesOf = (label: RegExp): string[] =>
    fields.filter((field) => label.test(field.label)).map(({ value }) => value);
  const linked = repositoryOf(text.match(/^[-* ]{0,4}\[[ xX]\].*/gm)?.join("\n"));
  return [
    ...(linked ? [[productAt(linked), 30] as Vote] : []),
    ...named(
      valuesOf(/^(?:product|project|tool)$/i).map((value) => value.split(/ v?\d/)[0]?.slice(0, 60)),
      30,
    ),
    ...named(valuesOf(/^version$/i).flatMap(numberedNames), 16),
    ...named(headings.map(versionedName), 12),
    ...named(
      fields.map(({ label }) => versionedName(label)),
      6,
    ),
    ...named(numberedNames(title), 4),
    ...named(
      numberedNames(prose).filter((name) => !productNamed(name).repositories),
      3,
    ),
    ...votesForKnown(clues),
  ];
}

/** The product that a report is about, or undefined when the clues are too few. */
export function productOf(clues: Clues): Product | undefined {
  const repository = repositoryOf(clues.url);
  const totals = new Map<string, Vote>();
  for (const [product, weight] of votes({ ...clues, text: clues.text.slice(0, 50_000) })) {
    const byTitle = countIn(clues.title, product) > 0 ? 5 : 0;
    const [first, total] = totals.get(productSlug(product.name)) ?? [product, byTitle];
    totals.set(productSlug(product.name), [first, total + weight]);
  }
  // The report may spell the name better than its address does.
  if (repository) return totals.get(productSlug(productAt(repository).name))?.[0] ?? productAt(repository);
  const strength = ([product, total]: Vote): number => total * (product.isPlatform ? 0.5 : 1);
  return [...totals.values()].filter(([, total]) => total >= 3).sort((a, b) => strength(b) - strength(a))[0]?.[0];
}
