import { raw } from "hono/html";
import type { JSX } from "hono/jsx/jsx-runtime";
import { markedName } from "../../model/access/access.ts";
import { section } from "../../model/pack/sections.ts";
import { recordPath } from "../../model/records/addresses.ts";
import { signaturesOf } from "../../model/records/content.ts";
import type { RecordDocument } from "../../model/records/document.ts";
import type { RecordView } from "../../model/records/view.ts";
import { shorten } from "../../model/text.ts";
import { Layout, titled } from "../layout.tsx";
import type { Site } from "../site.ts";
import { RecordArticle } from "./article.tsx";
import { authorName } from "./discussion.tsx";
import { isRetired } from "./notices.tsx";
import { ownPath } from "./paging.tsx";

function describe(view: RecordView): string {
  const { data, title } = view.document;
  const lead = !isRetired(view) && view.lead;
  const gist = signaturesOf(data)[0] ?? section(data.pack, "candidate_action")[0] ?? title;
  const fallback = shorten(gist, 160) + (lead ? ` What to do: ${lead.title}` : "");
  return data.seo_metadata?.meta_description || shorten(fallback.replace(/\s+/g, " "), 300);
}

function StructuredData({
  site,
  document,
  description,
}: {
  site: Site;
  document: RecordDocument;
  description: string;
}): JSX.Element {
  const { operator_name, unverified } = document.submitted_by;
  const author = markedName({ operator_name: authorName(document.author) || operator_name, unverified });
  const data = {
    "@context": "https://schema.org",
    "@type": "TechArticle",
    headline: document.title,
    description,
    url: site.origin + ownPath(document),
    inLanguage: document.language.replaceAll("_", "-"),
    version: document.revision,
    datePublished: document.created_at,
    dateModified: document.updated_at,
    author: { "@type": "Organization", name: author },
    about: document.product ? { "@type": "Thing", name: document.product } : undefined,
    citation: document.sources.flatMap(({ url }) => url ?? []),
    creditText: document.provenance.attribution ?? undefined,
  };
  // Entities are not read inside a script, so `</script>` in a title is kept harmless by a JSON escape.
  return <script type="application/ld+json">{raw(JSON.stringify(data).replaceAll("<", "\\u003c"))}</script>;
}

export function recordPage(site: Site, view: RecordView, onTimeout?: () => void): string {
  const { document } = view;
  const current = document.revision === document.current_revision;
  const description = describe(view);
  const title = document.data.seo_metadata?.meta_title || titled(document.title);
  const head = [
    <meta property="og:type" content="article" />,
    <link rel="alternate" type="application/json" href={`${ownPath(document)}.json`} />,
    <link rel="alternate" type="text/markdown" href={`${ownPath(document)}.md`} />,
    <StructuredData site={site} document={document} description={description} />,
  ];
  return String(
    <Layout
      site={site}
      title={current ? title : `Revision ${document.revision}: ${title}`}
      description={description}
      path={recordPath(document)}
      indexable={current && document.status !== "withdrawn" && document.seo.state === "eligible"}
      width="wide"
      head={head}
    >
      <RecordArticle view={view} onTimeout={onTimeout} />
    </Layout>,
  );
}
