import { z } from "zod";
import { checkLookup, lookup, versionFor } from "../../actions/lookup/lookup.ts";
import { readView } from "../../actions/records/read.ts";
import { describeBytes, LIMITS } from "../../model/limits.ts";
import { LookupInput, LookupReply, MOST_MATCHES } from "../../model/lookup/lookup.ts";
import { FIRST_PAGES, queryNumber } from "../../model/pagination.ts";
import { validate } from "../../model/validate.ts";
import { lookupPage } from "../../pages/lookup-page.tsx";
import type { App, Ctx } from "../context.ts";
import { mediaType, parseJson, readBytes, unsupported } from "../request/input.ts";
import { json, redirect, respond, TYPES } from "../respond.ts";
import { addRoute, asJson } from "./define-route.ts";

const THE_LIMIT = `the limit of ${describeBytes(LIMITS.lookupBytes)} for a lookup`;

const { text: Text, product, version } = LookupInput.shape;
const Options = z.object({ product, version, limit: queryNumber(MOST_MATCHES).optional() });

/** Bytes that are not UTF-8 become U+FFFD, since a log with a few of them is still worth looking up. */
async function readText(c: Ctx, limit: number): Promise<string> {
  return new TextDecoder().decode(await readBytes(c, limit, THE_LIMIT));
}

function withOptions(text: string | undefined, fields: Record<string, string | undefined>): LookupInput {
  const given = {
    product: fields.product || undefined,
    version: fields.version || undefined,
    limit: fields.limit || undefined,
  };
  return checkLookup({ text, ...validate(Options, given, "invalid_parameter") });
}

async function postedInput(c: Ctx): Promise<LookupInput> {
  const type = mediaType(c);
  if (type === "application/json") return checkLookup(parseJson(await readText(c, LIMITS.encodedLookupBytes)));
  if (type === "text/plain") return withOptions(await readText(c, LIMITS.lookupBytes), c.req.query());
  throw unsupported("application/json", "text/plain");
}

async function answer(c: Ctx, input: LookupInput): Promise<LookupReply> {
  const { services, metrics } = c.var.instance;
  const reply = await lookup(services, input);
  metrics.verdict(reply.verdict);
  return reply;
}

export function lookupRoutes(app: App): void {
  const shared = { path: "/api/v1/lookup", tag: "Lookup", reply: asJson(LookupReply) };
  const body = { ...asJson(LookupInput), "text/plain": z.string() };
  addRoute(
    app,
    { ...shared, method: "post", summary: "Find what is known of an error", query: Options, body },
    async (c) => json(c, await answer(c, await postedInput(c))),
  );

  const summary = "The same for a short text. A proxy may log the address, so prefer POST";
  addRoute(app, { ...shared, method: "get", summary, query: Options.extend({ q: Text }) }, async (c) => {
    const query = c.req.query();
    validate(z.object({ q: Text }), { q: query.q && "given" }, "invalid_parameter");
    return json(c, await answer(c, withOptions(query.q, query)));
  });

  app.get("/lookup", (c) => redirect(c, 303, "/"));
  app.post("/lookup", async (c) => {
    const { services, site } = c.var.instance;
    const form = Object.fromEntries(new URLSearchParams(await readText(c, LIMITS.encodedLookupBytes)));
    // A browser sends each line break as CRLF, which would count twice against the limit.
    const input = withOptions(form.text?.replaceAll("\r\n", "\n"), form);
    const reply = await answer(c, input);
    const views = reply.matches.map(({ id }) =>
      readView(services, { id, revision: undefined, paging: FIRST_PAGES, suffix: "" }, (own) => versionFor(input, own)),
    );
    return respond(c, 200, TYPES.html, lookupPage(site, input, reply, await Promise.all(views)));
  });
}
