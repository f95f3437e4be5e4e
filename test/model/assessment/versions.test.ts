import { expect, test } from "vitest";
import { appliesTo, normaliseVersion, versionKey } from "../../../src/model/assessment/versions.ts";

const range = (from: string | null, through: string | null, fixed_in: string | null = null, product = "Node.js") => ({
  product,
  from,
  through,
  fixed_in,
});
const applies = (version: string, versions, product?: string) =>
  appliesTo({ version, product }, { product: "Node.js", versions });

test.each([
  ["v20.11", "within_observed"],
  ["20", "within_observed"],
  ["node v20.11.1 (LTS)", "within_observed"],
  ["20.9.0", "older_than_observed"],
  ["20.11.1rc1", "older_than_observed"],
  ["20.100.3", "within_observed"],
  ["21.2.9", "within_observed"],
  ["21.3.0", "newer_than_observed"],
  ["22.1.0-beta.2", "newer_than_observed"],
  ["22.1", "fixed"],
  ["22.1.0+build5", "fixed"],
  ["x86_64 go22.4.1", "fixed"],
  ["latest", "unknown"],
])("%s against 20.11.1 through 21.2, fixed in 22.1.0, is %s", (version, expected) => {
  expect(applies(version, [range("20.11.1", "21.2", "22.1.0")])).toBe(expected);
});

test("each release line has its own fix", () => {
  const lines = [range("20.0.0", "20.3.0", "20.4.0"), range("18.0.0", "18.9.0", "18.10.0")];
  const places = ["17.0.0", "18.5.0", "18.11.0", "20.1.0", "20.3.5"].map((version) => applies(version, lines));
  expect(places).toEqual(["older_than_observed", "within_observed", "fixed", "within_observed", "newer_than_observed"]);
});

test("only a range of the caller's product is compared", () => {
  const ranges = [range("20.0", null), range("9.0", "9.9", null, "npm")];
  expect([undefined, "node", "deno"].map((product) => applies("9.5", ranges, product))).toEqual([
    "older_than_observed",
    "older_than_observed",
    "unknown",
  ]);
});

test("spellings of one version are one", () => {
  expect(["V20.11.0", " 2.1.240 (Claude Code)", "3.12.0rc1", " Nightly "].map(normaliseVersion)).toEqual([
    "20.11.0",
    "2.1.240",
    "3.12.0-rc.1",
    "nightly",
  ]);
  expect(new Set(["20.11", "v20.11.0"].map(versionKey)).size).toBe(1);
  expect(new Set(["20.1", "20.10", "20.10.0-rc.1"].map(versionKey)).size).toBe(3);
});
