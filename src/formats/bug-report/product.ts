import { productSlug } from "../../model/fields.ts";
import { escapeRegExp } from "../../model/text.ts";
import type { Field } from "./fields.ts";

export interface Product {
  name: string;
  /** Finds it as a word of its own, which a version may follow with no space. */
  pattern: RegExp;
}

/** Products whose name differs from their command's or their repository's. Any other is named as its report names it. */
const KNOWN: [name: string, spellings: string, ...repositories: string[]][] = [
  ["Claude Code", "claude[ -](?:code(?: cli)?|cli)", "anthropics/claude-code"],
  ["Docker Compose", "docker[ -]compose", "docker/compose"],
  ["Docker Desktop", "docker desktop", "docker/for-mac", "docker/for-win"],
  ["Docker", "docker(?: engine)?", "moby/moby", "docker/cli"],
  ["GitHub CLI", "github cli|gh(?= version|$)", "cli/cli"],
  ["Next.js", String.raw`next\.?js|next(?=: \d|@\d)`, "vercel/next.js"],
  ["Vite", "vite", "vitejs/vite"],
  ["TypeScript", "typescript|tsc", "microsoft/typescript"],
  ["PyTorch", "(?:py)?torch", "pytorch/pytorch"],
  ["PostgreSQL", "postgres(?:ql)?|psql", "postgres/postgres"],
  ["VS Code", "vs ?code|visual studio code", "microsoft/vscode"],
  ["Kubernetes", "kubernetes|kubectl|k8s", "kubernetes/kubernetes"],
  ["Node.js", String.raw`node(?:\.?js)?`, "nodejs/node"],
  ["Python", "c?python3?", "python/cpython"],
  ["Rust", "rustc?", "rust-lang/rust"],
  ["Go", String.raw`golang|go(?= ?1\.\d| version| env| build| vet| test|: |$)`, "golang/go"],
  ["Git", "git", "git/git", "git-for-windows/git"],
  ["Java", "javac?|(?:open)?jdk", "openjdk/jdk"],
];

const productSpelt = (name: string, spellings: string): Product => ({
  name,
  pattern: new RegExp(String.raw`(?<![\w/@.-])(?:${spellings})(?![a-z_]|[-./][a-z])`, "i"),
});
const KNOWN_PRODUCTS = KNOWN.map(([name, spellings, ...repositories]) => ({
  ...productSpelt(name, spellings),
  repositories,
}));

export const KNOWN_NAMES = KNOWN.flatMap(([name]) => name.split(" "));

export function productNamed(name: string): Product {
  const known = KNOWN_PRODUCTS.find(({ pattern }) => pattern.exec(name)?.[0] === name);
  return known ?? productSpelt(name, escapeRegExp(name).replace(/[ -]/g, "[ -]?"));
}

/** What stands before a number, or before "version", without being the subject of a report. */
const NO_PRODUCT =
  /^(?:os|mac ?os|windows|linux|ubuntu|debian|fedora|alpine|ios|android|wsl2?|x64|x86|arm64|amd64|kernel|chrome|firefox|safari|browser|llvm|api|cli|sdk|app|server|client|package|library|extension|plugin|driver|http|tls|error|regression|bug|crash|versions?|release|latest|current|affected|affects|exact|your|my|the|an?|which|what|in|on|to|of|from|since|after|before|with|and|or|for|is|than|at|by|using|update|upgrade|last|previous|first|operating|system|working|fix|fixed|reported|step)\b/i;

export const repositoryOf = (text: string | undefined): string | undefined =>
  /\bgit(?:hub|lab)[\w.-]*\/([\w.-]{1,60}\/[\w.-]{1,100})(?:\/-)?\/(?:issues|discussions|blob\/\w+\/(?:CONTRIB|CODE_OF))/.exec(
    text ?? "",
  )?.[1];

function productAt(repository: string): Product {
  const known = KNOWN_PRODUCTS.find(({ repositories }) => repositories.includes(repository.toLowerCase()));
  const [owner = "", name = ""] = repository.split("/");
  return known ?? productNamed(/^(?:cli|core|server|client|issues|feedback|sdk)$/.test(name) ? owner : name);
}

/** The "Foo" of "Foo version", "Version of Foo" and "What version of Foo are you using?". */
export function nameInLabel(label: string): string | undefined {
  const name = (/version of ([\w.-]+(?: [A-Z]\w+)?)/i.exec(label) ??
    /^([\w.+#-]+(?: [\w.-]+){0,2}?) (?:--)?versions?\b/i.exec(label))?.[1];
  return name && !NO_PRODUCT.test(name) ? name : undefined;
}

/** Whether two names share a word of their own, as "Pebble SDK" and "pebble-sdk-ios" do. A language at the end is none. */
export function isSameProduct(product: Product, name: string): boolean {
  const words = productSlug(productNamed(name).name).split("-");
  return productSlug(product.name)
    .replace(/-(?:js|node|python|java|go|ruby|rust|php|dotnet|swift)$/, "")
    .split("-")
    .some((word) => (words.includes(word) || words.join("") === word) && !NO_PRODUCT.test(word));
}

export interface ProductClues {
  repository: string | undefined;
  title: string;
  /** The title, the report's sentences and its output. */
  text: string;
  /** The outputs that hold its errors. */
  errors: string;
  fields: Field[];
  /** The version that it gives as its own, with no name. */
  ownVersion: string | undefined;
}

/** Names that a version follows, as in "Redis 7.2.4", and commands that print theirs. */
const NUMBERED =
  /(?<![\w./-])[A-Za-z][\w.+-]{1,29}(?=(?: v| version |@)\d+\.\d| \d+\.\d+\.\d)|(?<![\w./-])[A-Z][\w.+-]{1,29}(?= \d+\.\d+(?![\d%]| ?(?:[KMG]i?B|m?s)\b))/g;
const VERSION_COMMAND = /(?<=^(?:[$>%] )?)[a-z][\w.-]{0,30}(?= (?:-{1,2}version|-[vV]|version)$)/gm;

const knownIn = (text: string): string | undefined => KNOWN_PRODUCTS.find(({ pattern }) => pattern.test(text))?.name;

/** The tool that failed. That is the tracker's own, unless the report gives only another's version, and that one's error. */
export function productOf({ repository, title, text, errors, fields, ownVersion }: ProductClues): Product | undefined {
  const labelled = (some: Field[]): string[] => some.flatMap(({ label }) => nameInLabel(label) ?? []);
  const numbered = (some: string): string[] => (some.match(NUMBERED) ?? []).filter((name) => !NO_PRODUCT.test(name));
  const commands: string[] = text.match(VERSION_COMMAND) ?? [];
  const names = [...new Set([...labelled(fields), ...commands, ...numbered(text)])].slice(0, 30);
  const namedIn = (some: string): string | undefined => names.find((name) => productNamed(name).pattern.test(some));
  const errorWords = errors.replace(/(?<!\S)\S*[/\\]/g, "");
  const failed = namedIn(errorWords) ?? (commands.length === 1 ? commands[0] : undefined);
  if (repository) {
    const own = productAt(repository);
    const spelt = names.find((name) => isSameProduct(own, name));
    if (spelt) return productSlug(spelt) === productSlug(own.name) ? productNamed(spelt) : own;
    return failed && !ownVersion ? productNamed(failed) : own;
  }
  const stated = fields.find(({ label }) => /^(?:product|project|tool)$/i.test(label))?.value.split(/ v?\d/)[0];
  const beforeOwn = ownVersion
    ? text
        .split(ownVersion)
        .slice(0, -1)
        .map((before) => before.slice(-30) + ownVersion)
        .join("\n")
    : "";
  const asked = labelled(fields.filter(({ isAsked }) => isAsked))[0];
  const byVersion = stated ?? asked ?? knownIn(beforeOwn) ?? numbered(beforeOwn)[0] ?? failed ?? labelled(fields)[0];
  const name = byVersion ?? namedIn(title) ?? knownIn(title) ?? knownIn(errorWords) ?? names[0];
  return name ? productNamed(name.slice(0, 60)) : undefined;
}
