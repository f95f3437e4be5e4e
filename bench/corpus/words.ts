import { type Random, seeded } from "./random.ts";

const list = (text: string) => text.trim().split(/\s+/);

export const THINGS = list(`
  manifest snapshot socket volume schema index cursor bundle lockfile certificate partition journal channel lease
  module plugin template archive queue shard segment header payload session profile registry namespace route
  migration trigger sandbox artifact checkpoint descriptor pipeline buffer keyring layer mount policy`);

export const PARTS = list(`
  scheduler resolver compiler linker loader parser planner broker proxy daemon worker watcher allocator driver
  bundler installer collector exporter gateway controller validator renderer encoder decoder replicator executor
  supervisor dispatcher formatter indexer uploader listener provisioner reconciler packager profiler launcher
  balancer archiver emulator`);

export const STATES = list(`
  stale locked corrupt truncated expired detached unsigned readonly oversized orphaned duplicated unreachable
  encrypted deprecated unmounted frozen dirty misaligned revoked incomplete circular ambiguous unordered busy
  exhausted disabled malformed pinned shadowed quarantined sealed fragmented unbound suspended throttled
  evicted uninitialized inconsistent outdated reserved`);

export const VERBS = list(`
  open read write load parse resolve create remove attach verify acquire flush decode mount start update rename
  compile link fetch publish restore allocate register merge`);

const COMMON = list(`
  the a of to is and in it that when with for not on by this as from or after before which each only than an
  version error check run file build fails again same first command setting change result server request`);

const SYLLABLES = list("ba ke ri mo tu sal ven dor pli ga ne fu zo lin tra mi po sha der qui vo nu cas bel tor");

const naming = seeded(1);
const madeUp = () => Array.from({ length: 2 + naming.below(3) }, () => naming.pick(SYLLABLES)).join("");

export const PRODUCTS = [...new Set(Array.from({ length: 600 }, madeUp))];

/** Most frequent first, with the long tail of names that real records have. */
const VOCABULARY = [...COMMON, ...VERBS, ...THINGS, ...PARTS, ...STATES, ...Array.from({ length: 30_000 }, madeUp)];

export function phrase(random: Random, words: number) {
  return Array.from({ length: words }, () => VOCABULARY[random.rank(VOCABULARY.length)]).join(" ");
}

export function sentence(random: Random, words: number) {
  const text = phrase(random, words);
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}
