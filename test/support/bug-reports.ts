import { readdirSync, readFileSync } from "node:fs";

const folder = new URL("../fixtures/reports/", import.meta.url);

export const REPORTS = Object.fromEntries(
  readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder), "utf8")]),
);
