import { describe, expect, test } from "vitest";
import { datesOf, freshnessOf } from "../../../src/model/assessment/freshness.ts";
import { seoOf } from "../../../src/model/assessment/seo.ts";
import { applyChanges } from "../../../src/model/records/apply-changes.ts";
import { fullProblem } from "../../support/builders.ts";

const full = applyChanges("problem", undefined, fullProblem(), {});
const NO_EVENTS = { reviewedAt: null, reproducedAt: null };

describe("freshness", () => {
  const of = (data: object, events = NO_EVENTS) =>
    freshnessOf(datesOf({ ...full, sources: [], data }), events, new Date("2027-01-01T23:00:00Z"));
  const boundary = (...lines: string[]) => of({ pack: { version_freshness_boundary: lines } });

  test.each([
    ["2026-07-05", "current"],
    ["2026-07-04", "aging"],
    ["2026-01-01", "aging"],
    ["2025-12-31", "stale"],
    ["2099-01-01", "unknown"],
    [null, "unknown"],
  ])("a review on %s is %s", (editorial_review_date, state) => {
    expect(of({ editorial_review_date }).state).toBe(state);
  });

  test("a later review or reproduction renews it", () => {
    for (const event of ["reviewedAt", "reproducedAt"]) {
      expect(
        of({ editorial_review_date: "2020-01-01" }, { ...NO_EVENTS, [event]: "2026-12-01T10:00:00.000Z" }).state,
      ).toBe("current");
    }
  });

  test.each([
    [["Observed in Big Tool 2 v1.2 through v1.10."], ["Big Tool 2", "1.2", "1.10", null]],
    [["Observed in Python 3.12.0rc1"], ["Python", "3.12.0rc1", "3.12.0rc1", null]],
    [["Seen on version 8 to 9; not yet fixed in 10.1"], ["Kiln", "8", "9", null]],
    [
      ["Observed in Kiln 4.2.1 (2026-01-20..02-27).", "Fixed in Kiln 4.3."],
      ["Kiln", "4.2.1", "4.2.1", "4.3"],
    ],
  ])("the boundary %j is read", (lines, [product, from, through, fixed_in]) => {
    expect(boundary(...lines).versions).toEqual([{ product, from, through, fixed_in }]);
  });

  test("a date is no version, and a period may cross the new year", () => {
    expect(boundary("Observed on 2025-12-20..01-05")).toMatchObject({
      versions: [],
      observed_from: "2025-12-20",
      observed_to: "2026-01-05",
    });
  });
});

describe("the gate for search engines", () => {
  const reasons = (change: object, publicSafe = true) =>
    seoOf({ kind: "problem", content: { ...full, ...change }, publicSafe }, "hash", false).reasons;
  const source = (change: object) => ({ sources: [{ ...full.sources[0], ...change }] });

  test("passes a full record for four reasons", () => {
    expect(reasons({})).toEqual([
      "substantive_agent_diagnostic",
      "current_primary_sources",
      "rights_allowed_to_summarize",
      "public_safe",
    ]);
  });

  test.each([
    [{ body: "Short." }, "not_substantive"],
    [{ data: { ...full.data, pack: { exact_signature: ["an error"] } } }, "not_substantive"],
    [source({ reviewed_at: null }), "no_reviewed_primary_source"],
    [source({ source_kind: "forum", relation_kind: "secondary" }), "no_reviewed_primary_source"],
    [source({ rights_state: "needs_review" }), "rights_not_cleared"],
    [{ data: { ...full.data, rights: { state: "restricted" } } }, "rights_not_cleared"],
  ])("fails change %# for its own reason", (change, reason) => {
    expect(reasons(change)).toEqual([reason]);
  });

  test("fails a record with privacy findings", () => {
    expect(reasons({}, false)).toEqual(["privacy_findings"]);
  });
});
