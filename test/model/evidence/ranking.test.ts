import fc from "fast-check";
import { expect, test } from "vitest";
import { rankSolutions, type SolutionEvidence } from "../../../src/model/evidence/ranking.ts";
import { supportOf } from "../../../src/model/evidence/support.ts";

type Voice = { result: "successes" | "partial" | "failures"; onVersion: boolean };
const voices = (count: number, result: Voice["result"], onVersion = false): Voice[] =>
  Array(count).fill({ result, onVersion });

function solution(id: string, heard: Voice[], rest = {}): SolutionEvidence {
  const count = (some: Voice[]) => {
    const of = (result: string) => some.filter((voice) => voice.result === result).length;
    return { successes: of("successes"), partial: of("partial"), failures: of("failures") };
  };
  const trials = count(heard);
  const counts = { worked: trials.successes, partly_worked: trials.partial, did_not_work: trials.failures };
  const support = supportOf({ ...counts, independent: trials.successes, unverified: counts }, trials.partial, false);
  const onVersion = count(heard.filter((voice) => voice.onVersion));
  return {
    id,
    revision: 1,
    title: id,
    status: "open",
    unreviewed: false,
    ownRun: false,
    support,
    trials,
    onVersion,
    ...rest,
  };
}
const order = (...solutions: SolutionEvidence[]) => rankSolutions(solutions).map(({ id }) => id);

const anyVoice = fc.record({ result: fc.constantFrom("successes", "partial", "failures"), onVersion: fc.boolean() });
const anyFlags = fc.record({ unreviewed: fc.boolean(), ownRun: fc.boolean() });

test("the caller's version adds weight, and does not override", () => {
  const untested = solution("untested", []);
  expect(order(solution("one", voices(1, "successes", true)), solution("twelve", voices(12, "successes")))[0]).toBe(
    "twelve",
  );
  expect(order(untested, solution("eight", [...voices(8, "successes"), ...voices(1, "failures", true)]))[0]).toBe(
    "eight",
  );
  expect(order(solution("three", voices(3, "successes")), solution("two", voices(2, "successes", true)))[0]).toBe(
    "two",
  );
});

test("whatever one operator reports of both, what nobody else confirmed stays behind what several did", () => {
  // However many reports an operator sends, they end as at most one voice on each solution.
  const its = fc.array(anyVoice, { maxLength: 1 });
  const confirmations = fc.array(fc.record({ result: fc.constant("successes"), onVersion: fc.boolean() }), {
    minLength: 2,
    maxLength: 6,
  });
  const property = fc.property(
    confirmations,
    its,
    its,
    anyFlags,
    anyFlags,
    (others, against, praise, flags, ownFlags) => {
      const [confirmed, favourite] = [
        solution("confirmed", [...others, ...against], flags),
        solution("favourite", praise, ownFlags),
      ];
      expect(order(favourite, confirmed)[0]).toBe("confirmed");
    },
  );
  fc.assert(property, { seed: 12, numRuns: 2000 });
});

test("the order does not depend on ids", () => {
  const entry = fc.tuple(fc.array(anyVoice, { maxLength: 5 }), anyFlags, fc.string(), fc.string());
  const property = fc.property(fc.array(entry, { maxLength: 6 }), (entries) => {
    const places = (name: 2 | 3) =>
      rankSolutions(entries.map((one, place) => solution(one[name], one[0], { ...one[1], revision: place }))).map(
        ({ revision }) => revision,
      );
    expect(places(2)).toEqual(places(3));
  });
  fc.assert(property, { seed: 13, numRuns: 300 });
});
