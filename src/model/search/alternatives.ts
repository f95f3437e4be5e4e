import { fold, termOf } from "./terms.ts";

/** Short forms, irregular forms, and words that people use for one another when something goes wrong. */
const SYNONYMS = `
  app application, arg argument parameter param, auth authentication login, cert certificate, config configuration
  setting, db database, dep dependency, dir directory folder, env environment, func function, lib library, repo
  repository, var variable, pkg package, binary executable, big large huge, delete remove, empty blank, hang freeze
  frozen stuck, crash panic abort segfault, slow latency, wrong incorrect invalid mismatch, missing absent, find
  found, reject refuse deny block forbid, stale outdated, tls ssl, memory oom ram, gpu cuda, duplicate twice, kill
  terminate, start launch boot startup, close drop disconnect, broken corrupt, permission privilege, credential
  password, upgrade update, circular cycle cyclic, infinite endless forever, limit quota, write wrote written, lose
  lost loss, send sent, build built, run ran, exceed overflow`
  .split(",")
  .map((group) => group.trim().split(/\s+/));

const BY_TERM = new Map(SYNONYMS.flatMap((group) => group.map((word) => [termOf(word), group])));

export const synonymsOf = (term: string): string[] => BY_TERM.get(term) ?? [];

/** Words that are one slip of the hand away: a letter left out, added, exchanged, or swapped with the next. */
export function spellingsNear(typed: string): string[] {
  const word = fold(typed);
  // A shorter word is one slip away from too many others, and a code's neighbour is another error.
  if (!/^\p{L}{4,24}$/u.test(word)) return [];
  const letters = /^[a-z]+$/.test(word) ? [..."abcdefghijklmnopqrstuvwxyz"] : [...new Set(word)];
  const near = Array.from({ length: word.length + 1 }, (_, at) => {
    const [head, tail] = [word.slice(0, at), word.slice(at)];
    const swapped = head + tail.slice(1, 2) + tail.slice(0, 1) + tail.slice(2);
    const withLetter = letters.flatMap((letter) => [head + letter + tail, head + letter + tail.slice(1)]);
    return [head + tail.slice(1), swapped, ...withLetter];
  });
  return [...new Set(near.flat())].filter((other) => other.isWellFormed());
}
