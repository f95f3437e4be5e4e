import type { Kind } from "../../model/fields.ts";
import { recordPath } from "../../model/records/addresses.ts";
import { escapeXml, XML_DECLARATION } from "./xml.ts";

/** The protocol's limit of addresses in one file. Ids are short, so a full file stays under its 50 MB too. */
export const SITEMAP_SIZE = 50_000;

function file(root: string, items: string[]): string {
  const open = `<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`;
  return [XML_DECLARATION, open, ...items, `</${root}>\n`].join("\n");
}

export function sitemap(origin: string, entries: { id: string; kind: Kind; updated_at: string }[]): string {
  const urls = entries.map((entry) => {
    const changed = new Date(entry.updated_at).toISOString();
    return `<url><loc>${escapeXml(origin + recordPath(entry))}</loc><lastmod>${changed}</lastmod></url>`;
  });
  // The protocol's schema wants at least one address.
  return file("urlset", urls.length > 0 ? urls : [`<url><loc>${escapeXml(origin)}/</loc></url>`]);
}

export function sitemapIndex(origin: string, parts: number): string {
  const part = (index: number): string =>
    `<sitemap><loc>${escapeXml(origin)}/sitemaps/${index + 1}.xml</loc></sitemap>`;
  return file(
    "sitemapindex",
    Array.from({ length: parts }, (_, index) => part(index)),
  );
}

/** Ineligible records are not listed here: a crawler has to fetch a page to see its `noindex`. */
export function robotsText(origin: string, isPrivate: boolean): string {
  if (isPrivate) return "User-agent: *\nDisallow: /\n";
  return `User-agent: *\nDisallow: /desk\nDisallow: /search\n\nSitemap: ${origin}/sitemap.xml\n`;
}
