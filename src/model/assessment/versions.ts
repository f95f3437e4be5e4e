import type { Applies } from "../lookup/lookup.ts";
import type { Boundary } from "../records/document.ts";
import { sameProduct } from "./products.ts";

/** Not semver, which has no room for `20.11`, `3.12.0rc1` or four numbers. */
interface Version {
  numbers: number[];
  /** Absent for a release, which sorts after all its previews. */
  preview?: [stage: string, number: number];
}

const STAGE = String.raw`(?:[-._]?(alpha|beta|rc|dev|pre|preview|next|canary|nightly|snapshot|ea|[ab](?=\d))(?![a-z])[-._]?(\d{0,9}))?`;
const DOTTED = new RegExp(String.raw`(?<![\d.])(\d{1,9}(?:\.\d{1,9}){1,5})${STAGE}`);
const SINGLE = new RegExp(String.raw`(?<![\w.])v?(\d{1,9})${STAGE}(?!\w)`);
const STAGE_NAMES: Record<string, string> = { a: "alpha", b: "beta" };

function parseVersion(text: string | null | undefined): Version | undefined {
  const lower = (text ?? "").toLowerCase();
  const [, numbers, stage, count] = DOTTED.exec(lower) ?? SINGLE.exec(lower) ?? [];
  if (!numbers) return undefined;
  const version = { numbers: numbers.split(".").map(Number) };
  return stage ? { ...version, preview: [STAGE_NAMES[stage] ?? stage, Number(count)] } : version;
}

const format = ({ numbers, preview }: Version): string => numbers.join(".") + (preview ? `-${preview.join(".")}` : "");

/** `v20.11 (LTS)` becomes `20.11`. Text that holds no version is only trimmed and put in lower case. */
export function normaliseVersion(text: string): string {
  const version = parseVersion(text);
  return version ? format(version) : text.trim().toLowerCase();
}

/** The same for every spelling of one version, `20.11` and `v20.11.0` included. */
export function versionKey(text: string): string {
  const version = parseVersion(text);
  while (version && version.numbers.length > 1 && version.numbers.at(-1) === 0) version.numbers.pop();
  return version ? format(version) : normaliseVersion(text);
}

function comparePreviews({ preview: a }: Version, { preview: b }: Version): number {
  if (!a || !b) return (a ? 0 : 1) - (b ? 0 : 1);
  const stage = (name: string): number => ["alpha", "beta", "rc"].indexOf(name);
  return stage(a[0]) - stage(b[0]) || a[1] - b[1];
}

function compareNumbers(a: Version, b: Version, places: number): number {
  for (let place = 0; place < places; place += 1) {
    const difference = (a.numbers[place] ?? 0) - (b.numbers[place] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

function compareExactly(a: Version, b: Version): number {
  return compareNumbers(a, b, Math.max(a.numbers.length, b.numbers.length)) || comparePreviews(a, b);
}

/** `3.11` stands for every 3.11.x, on either side. */
function compareAsWritten(a: Version, b: Version): number {
  const sameLength = a.numbers.length === b.numbers.length;
  return sameLength ? compareExactly(a, b) : compareNumbers(a, b, Math.min(a.numbers.length, b.numbers.length));
}

function placeIn(version: Version, boundary: Boundary): Applies {
  const [from, through, fixed] = [boundary.from, boundary.through, boundary.fixed_in].map(parseVersion);
  if (fixed && compareExactly(version, fixed) >= 0) return "fixed";
  if (from && compareAsWritten(version, from) < 0) return "older_than_observed";
  if (through && compareAsWritten(version, through) > 0) return "newer_than_observed";
  return from || through ? "within_observed" : "unknown";
}

function boundariesFor(boundaries: Boundary[], asked: string | undefined, own: string | null): Boundary[] {
  if (asked && own && !sameProduct(asked, own)) return [];
  const product = asked || own;
  const named = boundaries.filter((one) => !one.product || (product && sameProduct(one.product, product)));
  const onlyOneProduct = new Set(boundaries.map((one) => one.product)).size === 1;
  return named.length === 0 && !asked && onlyOneProduct ? boundaries : named;
}

/** With several ranges, one that holds the version decides; else the nearest range below it does. */
export function appliesTo(
  caller: { product?: string; version?: string },
  record: { product: string | null; versions: Boundary[] },
): Applies {
  const version = parseVersion(caller.version);
  if (!version) return "unknown";
  const start = (one: Boundary): Version => parseVersion(one.from ?? one.through ?? one.fixed_in) ?? { numbers: [0] };
  const places = boundariesFor(record.versions, caller.product, record.product)
    .toSorted((a, b) => compareExactly(start(b), start(a)))
    .map((one) => placeIn(version, one))
    .filter((place) => place !== "unknown");
  if (places.includes("within_observed")) return "within_observed";
  return places.find((place) => place !== "older_than_observed") ?? places[0] ?? "unknown";
}
