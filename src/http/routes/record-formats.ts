import { z } from "zod";
import { Merged, type RecordRequest, readDocument, readView } from "../../actions/records/read.ts";
import { recordMarkdown } from "../../formats/markdown/write.ts";
import { Refusal } from "../../model/errors.ts";
import { Kind } from "../../model/fields.ts";
import { FIRST_PAGES, pagingQuery, RecordPaging, RevisionInQuery } from "../../model/pagination.ts";
import { recordPath } from "../../model/records/addresses.ts";
import { RecordDocument } from "../../model/records/document.ts";
import { recordPage } from "../../pages/record/record-page.tsx";
import { briefOf } from "../../render/brief/brief.ts";
import type { App, Ctx, Instance } from "../context.ts";
import type { Representation } from "../representation.ts";
import { represent } from "../representation.ts";
import { checkedId, queryOf } from "../request/input.ts";
import { type ChosenFormat, chooseFormat, type Format, formatHeaders } from "../request/negotiate.ts";
import { redirect, send, TYPES } from "../respond.ts";
import { describeRoute } from "./define-route.ts";

const RecordQuery = RecordPaging.extend({
  view: z.enum(["full", "brief"]).optional().describe("For Markdown: `brief` is the short form that lookup gives."),
});

/** Names for the cache. One that is put together for each read has to be hashed each time. */
const VARIANTS = {
  problem: { html: "problem html", json: "problem json", markdown: "problem markdown", brief: "problem brief" },
  solution: { html: "solution html", json: "solution json", markdown: "solution markdown", brief: "solution brief" },
};

const NO_QUERY = { paging: FIRST_PAGES, query: "", view: undefined };

function pagesAskedFor(c: Ctx): { paging: RecordPaging; query: string; view: string | undefined } {
  const { view, ...paging } = queryOf(c, RecordQuery);
  return { paging, query: pagingQuery(paging), view };
}

interface Rendered {
  text: string;
  /** Search engines may index it. */
  eligible: boolean;
  provisional?: boolean;
}

async function render({ services, site }: Instance, request: RecordRequest, form: Format | "brief"): Promise<Rendered> {
  const withGate = ({ seo }: RecordDocument, text: string): Rendered => ({
    text,
    eligible: seo.state === "eligible",
  });
  if (form === "json" || form === "markdown") {
    const document = await readDocument(services, request);
    return withGate(document, form === "json" ? JSON.stringify(document) : recordMarkdown(document));
  }
  const view = await readView(services, request);
  if (form === "brief") return withGate(view.document, briefOf(view));
  let provisional = false;
  const html = recordPage(site, view, () => {
    provisional = true;
  });
  return { ...withGate(view.document, html), provisional };
}

async function serveRecord(
  c: Ctx,
  kind: Kind,
  id: string,
  { format, suffix }: ChosenFormat,
  revision?: number,
): Promise<Response> {
  const instance = c.get("instance");
  const { paging, query, view } = c.req.url.includes("?") ? pagesAskedFor(c) : NO_QUERY;
  const form = format === "markdown" && view === "brief" ? "brief" : format;
  const make = async (): Promise<Representation> => {
    const { text, eligible, provisional } = await render(instance, { id, kind, revision, paging, suffix }, form);
    const headers = formatHeaders(instance.site.origin + recordPath({ kind, id }, revision), format, query);
    if (!eligible || revision !== undefined) headers["x-robots-tag"] = "noindex";
    return { ...represent(TYPES[format], text, headers), provisional };
  };
  try {
    return send(c, await instance.cache.through(id, VARIANTS[kind][form] + (revision ?? "") + query, make));
  } catch (error) {
    if (!(error instanceof Merged)) throw error;
    const { pathname, search } = new URL(c.req.url);
    const survivor = instance.site.origin + recordPath({ kind, id: error.survivor });
    return redirect(c, 301, survivor + (pathname.endsWith(suffix) ? suffix : "") + search);
  }
}

/** Each address is three paths in the document but one route, as the router cannot match a suffix. */
export function describeFormats(app: App, path: string, summary: string, query: z.ZodObject, schema: z.ZodType): void {
  const shared = { method: "get", tag: "Records", query } as const;
  const markdown = { "text/markdown": z.string() };
  const all = { "text/html": z.string(), "application/json": schema, ...markdown };
  describeRoute(app, { ...shared, path, summary: `${summary}, in the format of the Accept header`, reply: all });
  describeRoute(app, { ...shared, path: `${path}.json`, summary: `${summary}, as JSON`, reply: schema });
  describeRoute(app, { ...shared, path: `${path}.md`, summary: `${summary}, as Markdown`, reply: markdown });
}

export function recordFormatRoutes(app: App): void {
  for (const kind of Kind.options) {
    describeFormats(app, `/${kind}s/{id}`, `A ${kind}`, RecordQuery, RecordDocument);
    app.get(`/${kind}s/:file`, (c) => {
      const chosen = chooseFormat(c, c.req.param("file"));
      return serveRecord(c, kind, checkedId(chosen.name), chosen);
    });

    describeFormats(app, `/${kind}s/{id}/revisions/{n}`, `One revision of a ${kind}`, RecordQuery, RecordDocument);
    app.get(`/${kind}s/:id/revisions/:file`, (c) => {
      const chosen = chooseFormat(c, c.req.param("file"));
      const revision = RevisionInQuery.safeParse(chosen.name).data;
      if (!revision) throw new Refusal("unknown_revision", "A revision is a whole number from 1.");
      return serveRecord(c, kind, checkedId(c.req.param("id")), chosen, revision);
    });
  }
}
