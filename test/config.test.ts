import { expect, test } from "vitest";
import { readConfig } from "../src/config.ts";

test.each([
  ["postgres://db/cb", "postgres://db/cb?sslmode=disable"],
  ["postgres:///cb?host=/sock", "postgres:///cb?host=/sock&sslmode=disable"],
  ["postgres://db/cb?sslmode=require", "postgres://db/cb?sslmode=require"],
])("with PGSSLMODE=disable, %s is opened as %s", (given, opened) => {
  expect(readConfig({ DATABASE_URL: given, PGSSLMODE: "disable" }).databaseUrl).toBe(opened);
});
