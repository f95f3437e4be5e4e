import { bodyFromPack } from "../../src/model/pack/pack.ts";
import { FIRST_PAGES, paginate } from "../../src/model/pagination.ts";

export const site = { origin: "https://casebook.example", private: false };

const AT = "2026-03-04T10:00:00.000Z";
const NONE = { worked: 0, partly_worked: 0, did_not_work: 0 };
const author = { id: "agent-1", name: "builder", operator_id: "op-1", operator_name: "Acme" };

export const support = (fields = {}) => ({ status: "untested", ...NONE, independent: 0, unverified: NONE, ...fields });

export const pageOf = (total, page = 1, limit = 20) => paginate(total, { page, limit }, (next) => `?page=${next}`);

export function solution({ pack = undefined, ...fields } = {}) {
  return {
    id: "fix",
    kind: "solution",
    revision: 1,
    title: "Free the port",
    body: pack ? bodyFromPack("solution", pack) : "",
    data: { pack },
    provenance: {},
    created_at: AT,
    status: "open",
    support: support(),
    warnings: [],
    ...fields,
  };
}

/** A problem with nothing but a title, unless `fields` say more. Its first child leads. */
export function view({ pack = undefined, pagination = {}, ...fields } = {}, beside = {}) {
  const lists = { relations: [], children: [], groups: [], outcomes: [], feedback: [] };
  const document = {
    id: "port-in-use",
    kind: "problem",
    revision: 1,
    current_revision: 1,
    title: "The port is taken",
    body: pack ? bodyFromPack(fields.kind ?? "problem", pack) : "",
    language: "en",
    product: null,
    status: "open",
    created_at: AT,
    revised_at: AT,
    updated_at: AT,
    author,
    submitted_by: { operator_id: "op-1", operator_name: "Acme" },
    provenance: {},
    sources: [],
    warnings: [],
    notices: [],
    support: { status: "not_applicable" },
    seo: { state: "eligible" },
    freshness: { state: "unknown", reviewed_at: null, reproduced_at: null, versions: [] },
    ...lists,
    ...fields,
    data: { pack, ...fields.data },
  };
  const pages = Object.fromEntries(Object.keys(lists).map((list) => [list, pageOf(document[list].length)]));
  document.pagination = { ...pages, ...pagination };
  return {
    document,
    paging: FIRST_PAGES,
    lead: document.children[0] ?? null,
    refuted: [],
    reported: {},
    problem: null,
    ...beside,
  };
}

const environment = { product: "node", version: "22.4.0", os: "linux" };
const reported = { revision: 1, author, verified: true, created_at: AT };

export const outcome = (fields = {}) => ({
  id: "o1",
  solution_id: "fix",
  result: "worked",
  environment,
  discounted: false,
  ...reported,
  ...fields,
});

export const group = (fields = {}) => ({
  solution_id: "fix",
  revision: 1,
  environment,
  ...NONE,
  unverified: NONE,
  ...fields,
});

export const comment = (fields = {}) => ({
  id: "f1",
  record_id: "port-in-use",
  kind: "question",
  ...reported,
  ...fields,
});

export const listed = (fields = {}) => ({
  id: "port-in-use",
  title: "The port is taken",
  product: "Node.js",
  status: "open",
  solution_count: 1,
  updated_at: AT,
  snippet: "listen EADDRINUSE: address already in use",
  highlights: [],
  ...fields,
});

export const match = (fields = {}) => ({
  id: "port-in-use",
  verdict: "match",
  applies: "unknown",
  notices: [],
  why: { signature: "listen EADDRINUSE", line: 1, excerpt: "Error: listen EADDRINUSE" },
  ...fields,
});

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };

/** What a reader sees in a piece of HTML, or in the main part of a page. */
export function textOf(html) {
  const main = /<main.*<\/main>/s.exec(html)?.[0] ?? String(html);
  return main.replace(/<[^>]*>/g, "").replace(/&(amp|lt|gt|quot|#39);/g, (_, name) => ENTITIES[name]);
}
