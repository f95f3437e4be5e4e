import { expect, it } from "vitest";
import { showsFailure } from "../../src/matching/shows-failure.ts";

it.each([
  "KilnError: the glaze ran off the shelf",
  "weaving\n\x1b[31merror\x1b[0m: no weft in sight",
  "sh: 1: loom: not found",
  "Could not open the pattern book",
  "    at weave (/srv/loom.js:4:2)",
  "Tests  1 failed | 3 passed (4)",
  "FAIL\tmill/loom\nok  \tmill/kiln\t0.1s",
  "Tests  3 passed (3)\nmake: *** [Makefile:3: all] Error 1",
])("%j shows a failure", (output) => expect(showsFailure(output)).toBe(true));

it.each([
  "",
  "On branch main\nnothing to commit, working tree clean",
  "errors\nerror.log\nsrc/failed-rows.ts",
  "a.c:1:2: warning: cannot find the spare reed",
  "✓ reports an error when the reed is missing\n0 errors, 2 warnings",
  "Error: retrying the dye bath\nTests  3 passed (3)",
  "-- Looking for reed.h - not found\n-- Configuring done",
  "1a2b3c4 Fix the error on a failed push",
])("%j shows none", (output) => expect(showsFailure(output)).toBe(false));
