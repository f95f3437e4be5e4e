import { Refusal } from "../../model/errors.ts";
import { SITEMAP_SIZE, sitemap, sitemapIndex } from "../../render/sitemap.ts";
import { countIndexable, pageOfIndexable } from "../../store/records/sitemap.ts";
import type { Services } from "../services.ts";

/** Without `part`: the whole sitemap while it fits one file, and after that the index of its parts. */
export async function readSitemap({ store, origin }: Services, part?: number): Promise<string> {
  const parts = Math.max(1, Math.ceil((await countIndexable(store.db)) / SITEMAP_SIZE));
  if (part === undefined && parts > 1) return sitemapIndex(origin, parts);
  if ((part ?? 1) > parts) throw new Refusal("not_found", `The sitemap has ${parts} parts.`);
  return sitemap(origin, await pageOfIndexable(store.db, { page: part ?? 1, limit: SITEMAP_SIZE }));
}
