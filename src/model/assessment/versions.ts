import type { Applies } from "../lookup/lookup.ts";
import type { Boundary } from "../records/document.ts";
import { sameProduct } from "./products.ts";
import { compareNumbers, compareVersions, inOneScheme, parseVersion, type Version } from "./version-order.ts";

function formatPatch([name, number]: NonNullable<Version["patch"]>): string {
  if (name === "letter") return number.toString(36);
  return name === "update" ? `_${number}` : `${name === "p" ? "" : "."}${name}${number}`;
}

/** Of the tail it keeps only a package's revision, which may hold a fix. */
function format({ numbers, preview, patch, tail }: Version): string {
  const marks = (preview ? `-${preview.join(".")}` : "") + (patch ? formatPatch(patch) : "");
  return numbers.join(".") + marks + (/^(-r?\d|\+deb)/.test(tail) ? tail : "");
}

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

/** A bound covers every version that it is a prefix of: `3.11` for every 3.11.x, on either side, and `1.1.1` for `1.1.1f`. */
function compareAsWritten(version: Version, bound: Version): number | undefined {
  const [a, b] = inOneScheme(version, bound);
  const order = compareNumbers(a, b, Math.min(a.numbers.length, b.numbers.length));
  if (order !== 0 || a.numbers.length !== b.numbers.length) return order;
  return a.patch && !b.patch && !b.preview ? 0 : (compareVersions(a, b) ?? 0);
}

function placeIn(version: Version, boundary: Boundary): Applies {
  const [from, through, fixed] = [boundary.from, boundary.through, boundary.fixed_in].map(parseVersion);
  const sinceFix = fixed ? compareVersions(version, fixed) : -1;
  const sinceStart = from ? compareAsWritten(version, from) : 0;
  const sinceEnd = through ? compareAsWritten(version, through) : 0;
  if (sinceFix === undefined || sinceStart === undefined || sinceEnd === undefined) return "unknown";
  if (sinceFix >= 0) return "fixed";
  if (sinceStart < 0) return "older_than_observed";
  if (sinceEnd > 0) return "newer_than_observed";
  return from || through ? "within_observed" : "unknown";
}

/** How many leading numbers a version shares with a boundary's fix: the more, the surer that it is of that line. */
function nearnessToFix(version: Version, { fixed_in }: Boundary): number {
  const fixed = parseVersion(fixed_in);
  if (!fixed) return -1;
  const [a, b] = inOneScheme(version, fixed);
  const differs = a.numbers.findIndex((number, place) => number !== b.numbers[place]);
  return differs < 0 ? a.numbers.length : differs;
}

/** Whether a range ends, or is fixed, before it starts. */
export function isReversed(range: Partial<Boundary>): boolean {
  const [from, ...ends] = [range.from, range.through, range.fixed_in].map(parseVersion);
  return ends.some((end) => from && end && (compareAsWritten(end, from) ?? 0) < 0);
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
  const start = (one: Boundary): Version => parseVersion(one.from ?? one.through ?? one.fixed_in) ?? version;
  const placed = boundariesFor(record.versions, caller.product, record.product)
    .toSorted((a, b) => compareVersions(start(b), start(a)) ?? 0)
    .map((one) => ({ place: placeIn(version, one), nearness: nearnessToFix(version, one) }));
  const places = placed.map(({ place }) => place).filter((place) => place !== "unknown");
  if (places.includes("within_observed")) return "within_observed";
  const place = places.find((place) => place !== "older_than_observed") ?? places[0] ?? "unknown";
  // 20.1 is past a fix in 18.10, but another in 20.4 shows that the first was a backport.
  const nearest = (wanted: Applies): number =>
    Math.max(-1, ...placed.filter(({ place }) => place === wanted).map(({ nearness }) => nearness));
  return place === "fixed" && nearest("unknown") >= nearest("fixed") ? "unknown" : place;
}
