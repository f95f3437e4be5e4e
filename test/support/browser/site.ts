import type { Browser } from "playwright-core";
import { afterEach, beforeAll, expect } from "vitest";
import { startServer } from "../server.ts";
import { onCleanup } from "../stores.ts";
import { launchChromium } from "./chromium.ts";
import { RECORDS } from "./records.ts";

async function fill(server) {
  expect((await server.import(RECORDS)).rejected).toEqual([]);
  await server.admin("records/bare/revisions", {
    base_revision: 1,
    summary: "Reword",
    title: "A record with just a title",
  });
  const tokens = await Promise.all(["Alder", "Birch", "Cedar"].map((name) => server.token(name, "contributor")));
  const send = async (path, body, n = 0) => {
    const reply = await server.post(`/api/v1/${path}`, { revision: 1, ...body }, { token: tokens[n % 3] });
    expect(reply.status, reply.text).toBe(201);
  };
  for (let n = 0; n < 24; n++) {
    const result = ["worked", "worked", n > 12 ? "partly_worked" : "did_not_work"][n % 3];
    const environment = { product: "Quay", version: `3.${n % 4}.0`, os: "linux" };
    await send("solutions/quay-release/outcomes", { result, environment, note: `Run ${n}.` }, n);
  }
  await send("solutions/quay-wait-1/outcomes", { result: "did_not_work", environment: {} });
  await send("records/quay-lease/feedback", { kind: "question", note: "Does `--json` need root?" });
}

/** A filled server and a browser, for one suite. A test fails if a page asks another origin, errs or breaks the CSP. */
export function useSite() {
  let browser: Browser;
  const faults = [];
  const site = {
    origin: "",
    async open(path, options = {}) {
      const page = await (await browser.newContext(options)).newPage();
      page.on("request", (request) => {
        if (!request.url().startsWith(`${site.origin}/`) && !request.url().startsWith("data:"))
          faults.push(request.url());
      });
      page.on("pageerror", (error) => faults.push(error.message));
      page.on(
        "console",
        (message) => message.text().includes("Content Security Policy") && faults.push(message.text()),
      );
      await page.goto(site.origin + path);
      return page;
    },
  };
  beforeAll(async () => {
    const server = await startServer();
    site.origin = server.url;
    await fill(server);
    browser = await launchChromium();
    onCleanup(() => browser.close());
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });
  return site;
}

/** Clicks, and waits for the next page to load. */
export async function follow(page, target) {
  await Promise.all([page.waitForEvent("load"), target.click()]);
}
