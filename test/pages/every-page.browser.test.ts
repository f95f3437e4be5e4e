import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { noChromium } from "../support/browser/chromium.ts";
import { SIGNATURE } from "../support/browser/records.ts";
import { follow, useSite } from "../support/browser/site.ts";
import { expectSound } from "../support/browser/sound.ts";

const PATHS = [
  "/",
  "/problems",
  "/products",
  "/products/harbour",
  "/search",
  "/search?q=supervisor",
  "/search?q=absent",
  "/problems/quay-lease",
  "/problems/bare/revisions/1",
  "/problems/long",
  "/solutions/quay-release",
  "/problems/bare/history",
  "/problems/bare/diff?from=1&to=2",
  "/connect",
  "/problems/absent",
  "/problems?page=0",
];

async function check(page) {
  await page.evaluate("for (const details of document.querySelectorAll('details')) details.open = true");
  await expectSound(page);
}

describe.skipIf(noChromium)("in both themes, wide and narrow", () => {
  const site = useSite();

  test.each(PATHS)("%s passes axe and does not scroll sideways", async (path) => {
    await check(await site.open(path));
  });

  test.each([
    ["a match", SIGNATURE],
    ["a miss", "the kettle has no water"],
  ])("so does the page of %s", async (_name, text) => {
    const page = await site.open("/");
    await page.getByLabel("Error or log").fill(text);
    await follow(page, page.getByRole("button", { name: "Look it up" }));
    await check(page);
  });

  test("the API reference draws the routes under the content security policy", async () => {
    const page = await site.open("/docs");
    await page.locator('[data-path="/api/v1/lookup"]').first().click();
    await page.getByRole("button", { name: "Try it out" }).waitFor();
    expect(await page.locator(".opblock").count()).toBeGreaterThan(10);
    await expectSound(page);
  });

  test("a full record and its stylesheet are under 20 KB compressed", async () => {
    const page = await site.open("/problems/quay-lease");
    const urls = [page.url(), await page.locator('link[rel="stylesheet"]').evaluate((link) => link.href)];
    const sizes = await Promise.all(
      urls.map(
        async (url) =>
          gzipSync(await (await page.request.get(url, { headers: { accept: "text/html, text/css" } })).body()).length,
      ),
    );
    expect(sizes[0] + sizes[1]).toBeLessThan(20_000);
  });

  test.each([
    ["/feed.atom", "feed"],
    ["/sitemap.xml", "urlset"],
  ])("%s is well-formed XML", async (path, root) => {
    const page = await site.open("/");
    const xml = await (await page.request.get(site.origin + path)).text();
    const parse = (text) =>
      [...new DOMParser().parseFromString(text, "application/xml").querySelectorAll(":root, parsererror")].map(
        (node) => node.localName,
      );
    expect(await page.evaluate(parse, xml)).toEqual([root]);
  });
});
