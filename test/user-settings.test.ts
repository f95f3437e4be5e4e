import { afterEach, expect, test, vi } from "vitest";
import { withUserSettings } from "../src/user-settings.ts";
import { folderWith } from "./support/folders.ts";

const login = { CASEBOOK_URL: "https://team.example", CASEBOOK_TOKEN: "team" };
const agent = { CASEBOOK_DATA_DIR: "/data", CASEBOOK_TOKEN: "local" };

const save = (text: string) => vi.stubEnv("HOME", folderWith({ ".casebook/settings.json": text }));
afterEach(() => vi.unstubAllEnvs());

test("each store variable wins over the login, whose token goes to no other store", () => {
  save(`\uFEFF${JSON.stringify({ login })}`);
  expect(withUserSettings({ CASEBOOK_URL: " " })).toEqual(login);
  for (const env of [{ CASEBOOK_URL: "https://other.example" }, { DATABASE_URL: "x" }, { CASEBOOK_DATA_DIR: "/x" }]) {
    expect(withUserSettings(env, { agent: true })).toEqual(env);
  }
  expect(withUserSettings({ CASEBOOK_URL: "https://team.example/" }).CASEBOOK_TOKEN).toBe("team");
});

test("what connect saved serves only MCP and the hook, which ignore the project's own database", () => {
  save(JSON.stringify({ agent }));
  expect(withUserSettings({})).toEqual({});
  expect(withUserSettings({ DATABASE_URL: "x" }, { agent: true, connected: true })).toEqual(agent);
});

test.each(["{", "null", '{"login":null}', '{"login":{"CASEBOOK_URL":1}}'])(
  "the file is named when it holds %s",
  (text) => {
    save(text);
    expect(() => withUserSettings({})).toThrow(/Cannot read .*settings\.json/);
  },
);
