import { describe, expect, it } from "vitest";
import { chooseSignatures } from "../../src/matching/choose-signatures.ts";
import { findKnownProblem } from "../../src/matching/find-known-problem.ts";
import { showsFailure } from "../../src/matching/shows-failure.ts";
import { indexOf, noPause } from "../support/memory-index.ts";

const ERROR = "error: the warp beam is wound against its ratchet";
const CLOSING = "make: *** [Makefile:3: all] Error 1\nError: Process completed with exit code 2.";

describe("the chooser", () => {
  it("leaves out framing, places and closing lines", () => {
    const output = `weaving\nsrc/loom.c:3:14: ${ERROR}\n${CLOSING}`.replace(/^/gm, "2031-01-02T03:04:05.678Z ");
    expect(chooseSignatures(output)).toEqual([ERROR]);
    expect(showsFailure(output)).toBe(true);
  });

  it.each(["", "Error", "exit code 1", CLOSING, `${ERROR}\nTests  3 passed (3)`])("finds nothing in %j", (output) => {
    expect(chooseSignatures(output)).toEqual([]);
  });
});

it("joins a share by its error, and not by a known warning beside it", async () => {
  const warning = "warning: the shuttle is older than the loom that holds it";
  const output = `${warning}\n${ERROR}`;
  const joined = (problems) => findKnownProblem(output, chooseSignatures(output), indexOf(problems), noPause);
  expect(await joined({ warning })).toBeUndefined();
  expect(await joined({ warning, beam: ERROR })).toMatchObject({ problemId: "beam" });
});
