import { expect, test } from "vitest";
import { readConfig } from "../../../src/config.ts";

const SET = { CASEBOOK_WEBHOOK_URL: "https://chat.example.com/hook", CASEBOOK_WEBHOOK_SECRET: "whsec_a2lsbg==" };

test.each([
  [{ CASEBOOK_WEBHOOK_SECRET: "" }, "CASEBOOK_WEBHOOK_URL needs CASEBOOK_WEBHOOK_SECRET"],
  [{ CASEBOOK_WEBHOOK_SECRET: "whsec_not base64" }, "CASEBOOK_WEBHOOK_SECRET must be whsec_ and then a key"],
  [{ CASEBOOK_WEBHOOK_SECRET: "whsec_" }, "CASEBOOK_WEBHOOK_SECRET must be whsec_ and then a key"],
  [{ CASEBOOK_WEBHOOK_URL: "chat.example.com" }, "CASEBOOK_WEBHOOK_URL must be an http or https address"],
  [{ CASEBOOK_WEBHOOK_URL: "https://ada@chat.example.com" }, "must hold no user name or password"],
])("%j is refused at start", (wrong, message) => {
  expect(readConfig(SET).webhook?.url).toBe(SET.CASEBOOK_WEBHOOK_URL);
  expect(() => readConfig({ ...SET, ...wrong })).toThrow(message);
});
