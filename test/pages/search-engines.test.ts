import { expect, test } from "vitest";
import { recordPage } from "../../src/pages/record/record-page.tsx";
import { atomFeed } from "../../src/render/discovery/feed.ts";
import { robotsText, sitemap, sitemapIndex } from "../../src/render/discovery/sitemap.ts";
import { listed, site, view } from "../support/views.ts";

const NOINDEX = '<meta name="robots" content="noindex"/>';

test("an eligible record has its own title, description and canonical link, and may be indexed", () => {
  const html = recordPage(
    site,
    view({ data: { seo_metadata: { meta_title: "Port taken", meta_description: "Free it." } } }),
  );
  expect(html).toContain("<title>Port taken</title>");
  expect(html).toContain('<meta name="description" content="Free it."/>');
  expect(html).toContain('<meta property="og:title" content="Port taken"/>');
  expect(html).toContain('<link rel="canonical" href="https://casebook.example/problems/port-in-use"/>');
  expect(html).not.toContain(NOINDEX);
});

test.each([
  ["an ineligible record", site, { seo: { state: "ineligible" } }],
  ["an old revision", site, { current_revision: 2 }],
  ["a withdrawn record", site, { status: "withdrawn" }],
  ["a private server's record", { ...site, private: true }, {}],
])("%s carries noindex", (_name, where, fields) => {
  expect(recordPage(where, view(fields))).toContain(NOINDEX);
});

test("a title cannot end the JSON-LD, and reads back unchanged", () => {
  const title = 'Promise<Response> "</script><!-- &amp;';
  const [, json] = /<script type="application\/ld\+json">(.*?)<\/script>/s.exec(recordPage(site, view({ title })));
  expect(JSON.parse(json)).toMatchObject({ "@type": "TechArticle", headline: title });
});

test("the feed escapes text, carries credit, and is dated by its newest entry", () => {
  const recent = [
    listed({ title: "A <b> & \u001b[0m", attribution: "Port Notes" }),
    listed({ updated_at: "2026-05-01" }),
  ];
  const feed = atomFeed(site.origin, recent, new Date(0));
  expect(feed).toContain('<title type="text">A &lt;b&gt; &amp; \uFFFD[0m</title>');
  expect(feed).toContain('<rights type="text">Port Notes</rights>');
  expect(/<updated>(.*?)</.exec(feed)[1]).toBe("2026-05-01T00:00:00.000Z");
});

test("an empty feed is dated now, and an empty sitemap lists the home page", () => {
  expect(atomFeed(site.origin, [], new Date(0))).toContain("<updated>1970-01-01T00:00:00.000Z</updated>");
  expect(sitemap(site.origin, [])).toContain("<loc>https://casebook.example/</loc>");
});

test("the sitemap gives each record's address, and its index each part from 1", () => {
  const addresses = (xml) => [...xml.matchAll(/<loc>https:\/\/casebook.example(.*?)</g)].map(([, path]) => path);
  expect(addresses(sitemap(site.origin, [{ id: "fix", kind: "solution", updated_at: "2026-05-01" }]))).toEqual([
    "/solutions/fix",
  ]);
  expect(addresses(sitemapIndex(site.origin, 2))).toEqual(["/sitemaps/1.xml", "/sitemaps/2.xml"]);
});

test("robots.txt names the sitemap, unless the server is private", () => {
  expect(robotsText(site.origin, false)).toContain("Sitemap: https://casebook.example/sitemap.xml");
  expect(robotsText(site.origin, true)).toBe("User-agent: *\nDisallow: /\n");
});
