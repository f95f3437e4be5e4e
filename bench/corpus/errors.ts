import { type Random, seeded } from "./random.ts";
import { PARTS, PRODUCTS, phrase, STATES, THINGS, VERBS } from "./words.ts";

const FAMILIES = 2000;
const MEMBERS = THINGS.length * PARTS.length * STATES.length;
/** Has no factor in common with MEMBERS, so stepping by it visits each member once. */
const STRIDE = 7919;

const OPENINGS = ["error:", "fatal:", "Error:", "panic:", "RuntimeError:", "failed:"];
const FAILURES = ["cannot", "unable to", "failed to", "could not", "refusing to", "timed out trying to"];
const SHAPES = [
  "{failure} {verb} {thing} {path} because the {part} reports that it is {state} {tail}",
  "{part} {failure} {verb} the {state} {thing} after {number} attempts: {tail}",
  "{thing} {name} is {state}, so the {part} {failure} {verb} it ({tail})",
  "{failure} {verb} {tail}: {state} {thing} in {part} at {path}",
  "the {part} found a {state} {thing} and {failure} {verb} {name} {tail}",
];

const fill = (text: string, values: Record<string, string | undefined>) =>
  text.replace(/\{(\w+)\}/g, (slot, name) => values[name] ?? slot);

/** Its members differ in three words, each drawn from 40 that every other family uses too. */
function family(number: number) {
  const random = seeded(1000 + number);
  const fixed = { failure: random.pick(FAILURES), verb: random.pick(VERBS), tail: phrase(random, 3 + random.below(4)) };
  return {
    product: PRODUCTS[random.rank(PRODUCTS.length)] as string,
    template: `${random.pick(OPENINGS)} ${fill(random.pick(SHAPES), fixed)}`,
    firstMember: random.below(MEMBERS),
  };
}

const ALL = Array.from({ length: FAMILIES }, (_, number) => family(number));

function member(familyNumber: number, place: number) {
  const { product, template, firstMember } = ALL[familyNumber] as ReturnType<typeof family>;
  const code = (firstMember + place * STRIDE) % MEMBERS;
  const thing = THINGS[code % THINGS.length];
  const part = PARTS[Math.floor(code / THINGS.length) % PARTS.length];
  const state = STATES[Math.floor(code / THINGS.length / PARTS.length)];
  const message = fill(template, { thing, part, state });
  return {
    product,
    message,
    title: `The ${product} ${part} rejects a ${state} ${thing}`,
    signature: fill(message, { path: "<path>", name: "'<name>'", number: "N" }),
  };
}

export type KnownError = ReturnType<typeof member>;

/** Distinct errors. A longer run starts with the shorter one and grows the same families, the largest by 9%. */
export function* knownErrors(count: number) {
  const random = seeded(2);
  const sizes = ALL.map(() => 0);
  for (let made = 0; made < count; made += 1) {
    const number = random.rank(FAMILIES);
    const place = sizes[number] ?? 0;
    sizes[number] = place + 1;
    yield member(number, place);
  }
}

/** A member of a known family that no corpus holds, as it comes from the far end of the family's order. */
export const unknownError = (random: Random) => member(random.rank(FAMILIES), MEMBERS - 1 - random.below(1000));

export function logLine(random: Random) {
  const time = `12:${10 + random.below(50)}:${10 + random.below(50)}`;
  return `${time} INFO ${random.pick(PARTS)}: ${random.pick(VERBS)} ${random.pick(THINGS)} ${random.below(9000)} ${phrase(random, 4)}`;
}

/** The error as a tool prints it: `line` has real values, and `text` is that line in the output around it. */
export function paste(random: Random, { message }: KnownError) {
  const name = `${random.pick(PRODUCTS)}-${random.below(100)}`;
  const line = fill(message, { path: `/srv/${name}/data.bin`, name: `'${name}'`, number: `${2 + random.below(30)}` });
  const before = Array.from({ length: random.below(6) }, () => logLine(random));
  const frames = Array.from({ length: random.below(4) }, () => `    at run (/srv/app/main.js:${random.below(900)}:7)`);
  return {
    line,
    text: [...before, random.pick(["", "2026-03-02T08:14:55Z ", "[build] "]) + line, ...frames].join("\n"),
  };
}
