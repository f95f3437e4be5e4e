import { Refusal } from "../../model/errors.ts";
import { SITEMAP_SIZE, sitemap, sitemapIndex } from "../../render/discovery/sitemap.ts";
import { countSitemapPlaces, pageOfIndexable } from "../../store/records/sitemap.ts";
import type { Services } from "../services.ts";

/** Without `part`: the whole sitemap while it fits one file, and after that the index of its parts. */
export async function readSitemap(services: Services, part?: number): Promise<string> {
  const { store, origin } = services;
  const entries = part ? await pageOfIndexable(store.db, { page: part, limit: SITEMAP_SIZE }) : [];
  if (entries.length > 0) return sitemap(origin, entries);
  const parts = Math.max(1, Math.ceil((await countSitemapPlaces(store.db)) / SITEMAP_SIZE));
  if (part === undefined) return parts > 1 ? sitemapIndex(origin, parts) : readSitemap(services, 1);
  if (part > parts) throw new Refusal("not_found", `The sitemap has ${parts} parts.`);
  return sitemap(origin, []);
}
