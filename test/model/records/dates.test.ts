import { expect, test } from "vitest";
import { checkRecord } from "../../../src/model/records/input.ts";

const read = (date: string) =>
  checkRecord({ id: "a", kind: "problem", sources: [{ reviewed_at: date }] }).sources?.[0]?.reviewed_at;

test.each([
  ["2026-03-04", "2026-03-04"],
  ["2026/3/4", "2026-03-04"],
  ["4 Mar 2026", "2026-03-04"],
  ["March 4th, 2026", "2026-03-04"],
  ["2026-03-04T10:00:00.120+05:30", "2026-03-04T10:00:00.120+05:30"],
  ["2026-03-04 10:00:00.000Z", "2026-03-04T10:00:00.000Z"],
  ["2026-03-04 10:00", "2026-03-04T10:00:00Z"],
  ["2026-03-04 10:00:07 -0800", "2026-03-04T10:00:07-08:00"],
])("%s has one reading", (written, iso) => {
  expect(read(written)).toBe(iso);
});

test.each(["03/04/2026", "4.3.2026", "26-03-04", "2026-02-30", "4 Foo 2026", "2026-03-04 or so"])(
  "%s is refused",
  (written) => {
    expect(() => read(written)).toThrow("/sources/0/reviewed_at: must be a date");
  },
);
