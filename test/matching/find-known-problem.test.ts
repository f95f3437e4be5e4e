import { expect, it } from "vitest";
import { chooseSignatures } from "../../src/matching/choose-signatures.ts";
import { findKnownProblem } from "../../src/matching/find-known-problem.ts";
import { indexOf, noPause } from "../support/memory-index.ts";

const LINES = {
  warning: "warning: the shuttle is older than the loom that holds it",
  wrapper: "mill.StartException: no bean could be made for the loom",
  cause: "Caused by: mill.BeamException: beam 7 is wound against its ratchet",
  hint: "hint: unwind the beam by hand before the next pass",
  closing: "Error: Process completed with exit code 1.",
};
const output = Object.values(LINES).join("\n");
const joined = async (problems) =>
  (await findKnownProblem(output, chooseSignatures(output), indexOf(problems), noPause))?.problemId;

it.each(["warning", "wrapper", "closing"])("a known %s beside a new error joins nothing", async (name) => {
  expect(await joined({ [name]: LINES[name] })).toBeUndefined();
});

it.each([
  ["its error with other values", "mill.BeamException: beam 2 is wound against its ratchet"],
  ["its own signature", chooseSignatures(output)[0]],
  ["the hint under its error", LINES.hint],
])("a share joins the problem that has %s", async (_name, known) => {
  expect(await joined({ warning: LINES.warning, wrapper: LINES.wrapper, known })).toBe("known");
});
