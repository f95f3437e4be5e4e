import { expect, test } from "vitest";
import { createApp } from "../../src/http/app.ts";

// A fixed segment beside a parameter, as in /tokens/find and /tokens/:id/revoke, makes Hono use its slower router.
test("every route fits Hono's one-pass router", () => {
  const { router } = createApp();
  router.match("GET", "/");
  expect(router.name).toBe("SmartRouter + RegExpRouter");
});
