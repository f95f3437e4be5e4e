import { join } from "node:path";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { expect } from "vitest";

const LOOKS = [
  ["light", 1280],
  ["dark", 360],
] as const;

/** Axe finds nothing and nothing scrolls sideways, in both themes. SCREENSHOTS names a folder for pictures. */
export async function expectSound(page: Page, name = "page") {
  await page.evaluate(axe.source);
  for (const [colorScheme, width] of LOOKS) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${name}-${width}.png`), fullPage: true });
    const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })");
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${name} ${width} ${id}: ${html}`))).toEqual(
      [],
    );
    expect(await page.evaluate("document.documentElement.scrollWidth"), name).toBe(width);
  }
}
