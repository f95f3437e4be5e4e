import { describe, expect, it } from "vitest";
import { chooseSignatures } from "../../src/matching/choose-signatures.ts";
import { showsOtherCause } from "../../src/matching/find-known-problem.ts";
import { titleWithNames } from "../../src/matching/names.ts";
import { indexOf, lookUp, memoryIndex, noPause } from "../support/memory-index.ts";

/** The index after one share, which has its signature for a title where it gives none. */
function afterShare(output, title = undefined, fix = "Oil it.") {
  const signatures = chooseSignatures(output, title, { fix });
  const stored = titleWithNames(title, signatures[0], fix) ?? signatures[0];
  return memoryIndex(signatures.map((text) => ({ problemId: "shared", title: stored, text, shared: true })));
}
const verdictIn = async (index, text) => (await lookUp(text, index))[0]?.verdict ?? "none";

describe("a headline gives way to its cause", () => {
  const CAUSES = ["The warp beam needs a newer ratchet", "This bobbin belongs to another mill"];

  it.each([
    ["below it", "Error: Failed to install plugin\n\nError while installing a/b v1.2.0: CAUSE"],
    [
      "beyond probes",
      "ERROR: Failed to build gem native extension.\nchecking for a.h... no\nchecking for b.h... no\nCAUSE",
    ],
    ["beyond a list", 'Mill could not find compatible versions for pod "A":\n  In Podfile:\n    A (~> 2.0)\n\nCAUSE'],
    [
      "in a resolver's report",
      "Your requirements could not be resolved to an installable set of packages.\n\nProblem 1\n- CAUSE",
    ],
    ["under a colon", "error: the loom refuses these settings:\n  CAUSE"],
    ["at a chain's end", "error: failed to parse manifest at `/a/b.toml`\n\nCaused by:\n  CAUSE"],
    ["from the far end", "remote: CAUSE\nTo a.git\n ! [remote rejected] main -> main (hook declined)"],
    ["above it", "CAUSE\nfatal: Could not read from remote repository."],
    ["before another part's success", "error: CAUSE\nSuccessfully built reed\nERROR: Could not build wheels for loom"],
    [
      "before a workspace's closing line",
      "CAUSE\n/a/web:\n ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL  web@1.0.0 build: `weave all`",
    ],
  ])("%s", async (_name, output) => {
    const [one, other] = CAUSES.map((cause) => output.replace("CAUSE", cause));
    expect(chooseSignatures(one)[0]).toContain(CAUSES[0]);
    expect(await verdictIn(afterShare(one), one)).toBe("match");
    expect(await verdictIn(afterShare(one), other)).not.toBe("match");
  });

  it("and stays before a cause that is too short to stand alone", async () => {
    const output = (cause) => `error: failed to parse manifest at \`/a/b.toml\`\n\nCaused by:\n  ${cause}`;
    const index = afterShare(output("missing field `name`"), "A field is left out");
    expect(await verdictIn(index, output("missing field `width`"))).toBe("match");
    expect(await verdictIn(index, output("no spools were listed"))).not.toBe("match");
  });

  it.each(["Error: Failed to install provider", "ERROR: Failed to build gem native extension."])(
    "or alone is possible: %s",
    async (line) => {
      expect(await verdictIn(afterShare(line), line)).toBe("possible");
      expect(await verdictIn(afterShare(line), `weaving\n${line}\n${CAUSES[1]}`)).toBe("possible");
    },
  );
});

describe("a name", () => {
  const SHORT = [
    "ModuleNotFoundError: No module named 'NAME'",
    "a.go:3:1: undefined: NAMEOf",
    "(eval):1: command not found: NAME",
    "sh: NAME: command not found",
    "Error: ENOENT: no such file or directory, open '/srv/NAME.json'",
    "Error: unknown flag: --NAME",
    'error: no mapping for "a" from "b.yaml": no matches for kind "NAME" in version "v1"',
  ];
  const LONG = "LoomError: cannot thread 'NAME' through the worn reed of a northern frame";

  describe.each(SHORT)("in %s", (output) => {
    const [one, other] = ["flax", "hemp"].map((name) => output.replace("NAME", name));

    it("is the error with no title", async () => {
      expect(await verdictIn(afterShare(one), `12:00:01 ${one}`)).toBe("match");
      expect(await verdictIn(afterShare(one), other)).not.toBe("match");
    });

    it("may differ under a general title", async () =>
      expect(await verdictIn(afterShare(one, "Something is absent"), other)).toBe("match"));
  });

  it.each([
    ["unknown flag: --out-format", "unknown flag: --format"],
    ["unknown flag: --format", "unknown flag: --out-format"],
    ["sh: 1: command not found: loom", "sh: 1: command not found: loom-compose"],
  ])("is all of its parts: %s", async (one, other) =>
    expect(await verdictIn(afterShare(one), other)).not.toBe("match"),
  );

  it("may differ in a long message", async () =>
    expect(await verdictIn(afterShare(LONG.replace("NAME", "flax")), LONG.replace("NAME", "hemp"))).toBe("match"));

  it.each([
    [LONG, undefined],
    [LONG, "Threading fails"],
    [SHORT[0], "A package is absent"],
    [SHORT[2], "A program is absent"],
  ])("is the error where the fix holds it: %s, titled %s", async (output, title) => {
    const index = afterShare(output.replace("NAME", "flax"), title, "Install flax.");
    expect(await verdictIn(index, `12:00:01 ${output.replace("NAME", "flax")}`)).toBe("match");
    expect(await verdictIn(index, output.replace("NAME", "hemp"))).not.toBe("match");
  });

  it("is an example in an author's record, unless it is a file's", async () => {
    const written = (text) => memoryIndex([{ problemId: "written", title: text, text }]);
    expect(await verdictIn(written("No module named 'flax'"), "No module named 'hemp'")).toBe("match");
    expect(await verdictIn(written("Cannot find module '/a/flax.js'"), "Cannot find module '/a/hemp.js'")).toBe(
      "possible",
    );
  });
});

it.each([
  ["ENOENT", "Error: ENOENT: no such file or directory, open '/srv/.env'"],
  ["ENOENT: no such file or directory", "Error: ENOENT: no such file or directory, open '/srv/.env'"],
  ["Cannot find module '/path'", "Error: Cannot find module '/srv/a.js'"],
  ["Error: Cannot find module '/path/to/file.js'", "Error: Cannot find module '/srv/a.js'"],
  ["Cannot find module '<path>'", "Error: Cannot find module '/srv/a.js'"],
  ["Permission denied", "Permission denied"],
])("the stock phrase %s is never a match", async (signature, text) => {
  expect(await verdictIn(indexOf({ signature }), signature)).toBe("possible");
  expect(await verdictIn(indexOf({ signature }), text)).not.toBe("match");
});

describe("an error with no word of failure", () => {
  const SAID = "The pattern book changed since it was last bound.";
  const LISTING = "a.txt\nb.txt\n";

  it("is taken when it is all that was printed, beside progress and advice", () =>
    expect(chooseSignatures(`Reading the book\n${SAID} Run \`bind\` again.`)).toEqual([SAID]));

  it("is taken among other output only when the command failed", () => {
    expect(chooseSignatures(LISTING + SAID)).toEqual([]);
    expect(chooseSignatures(LISTING + SAID, "", { failed: true })).toEqual([SAID]);
  });

  it("is not taken from a command that did not fail", () =>
    expect(chooseSignatures(SAID, "", { failed: false })).toEqual([]));

  it("is what stands before a usage, or else the usage", () => {
    const usage = "usage: loom weave pattern\n  -f, --force  skip missing rows";
    expect(chooseSignatures(`${SAID}\n${usage}`, "", { failed: true })).toEqual([SAID]);
    expect(chooseSignatures(usage, "", { failed: true })).toEqual(["usage: loom weave pattern"]);
  });
});

it.each([
  ["a wrapper", "mill: could not prepare loom north-2: shuttle is already parked", "shuttle is already parked"],
  ["a place in brackets", "error: shuttle is parked (in target 'A' from project 'B')", "error: shuttle is parked"],
  ["the importing file", "error: Cannot find package 'flax' from '/srv/a.ts'", "error: Cannot find package 'flax'"],
  ["a line and column", "error: shuttle is parked at line 3 column 4", "error: shuttle is parked"],
  ["the shell's name", "zsh: command not found: flax", "command not found: flax"],
  [
    "later sentences",
    "Error: kiln out of clay. Tried to take 3 kg from a bin that holds 2 kg of which none is free.",
    "Error: kiln out of clay.",
  ],
])("a signature is without %s", (_name, output, signature) => expect(chooseSignatures(output)[0]).toBe(signature));

describe("a long message", () => {
  const signature =
    "error: the word is not known as the name of a treadle, heddle, shuttle bay, or operable spindle here";
  const verdict = (from, to) => verdictIn(indexOf({ signature }), signature.replace(from, to));

  it("matches with two small words changed", async () =>
    expect(await verdict(/the name(.*)operable/, "a name$1movable")).toBe("match"));

  it("does not match with a word's opposite", async () =>
    expect(await verdict("operable", "inoperable")).toBe("possible"));

  const report =
    "error: the loom found a slack shuttle after 3 passes and currently keeps every heddle idle for repair";
  const verdictOnReport = (from, to) => verdictIn(indexOf({ report }), report.replace(from, to));

  it("matches with another adverb", async () => expect(await verdictOnReport("currently", "now")).toBe("match"));

  it.each([
    ["who speaks", "loom", "spinner"],
    ["the thing that is wrong", "shuttle", "bobbin"],
    ["what is wrong with it", "slack", "rusty"],
    ["its state", "idle", "warm"],
  ])("does not match with another word for %s", async (_name, from, to) =>
    expect(await verdictOnReport(from, to)).toBe("possible"),
  );
});

describe("two causes under one vague error", () => {
  const output = (cause) => `Error: Invalid loom configuration\n\n${cause}`;
  const [reed, dye] = ["The reed 'a' is wider than its frame.", "Every dye needs a licence number."].map(output);

  it("are told apart by the sentence beside it", async () => {
    expect(await showsOtherCause(chooseSignatures(dye), chooseSignatures(reed), noPause)).toBe(true);
    expect(await showsOtherCause(chooseSignatures(reed.replace("'a'", "'b'")), chooseSignatures(reed), noPause)).toBe(
      false,
    );
  });

  it("each come first for their own output", async () => {
    const index = memoryIndex(
      Object.entries({ reed, dye }).flatMap(([problemId, text]) =>
        chooseSignatures(text).map((text) => ({ problemId, text, shared: true })),
      ),
    );
    expect((await lookUp(reed, index))[0].problemId).toBe("reed");
    expect((await lookUp(dye, index))[0].problemId).toBe("dye");
  });
});

it.each([
  "Error: Cannot find module '@mill/ui/index.js' imported from /srv/a.js",
  "error: Cannot find module '../../a.json' from '/srv/a.ts'",
  "a.sh: line 4: /tmp/loom-bin: No such file or directory",
])("%s matches the signature that was chosen from it", async (output) =>
  expect(await verdictIn(afterShare(output), output)).toBe("match"),
);
