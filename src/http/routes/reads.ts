import { z } from "zod";
import { findDuplicates } from "../../actions/lookup/find-duplicates.ts";
import { readChanges } from "../../actions/records/change-feed.ts";
import { listProblems, search } from "../../actions/records/list-and-search.ts";
import * as restricted from "../../actions/review/attention.ts";
import { readProposal } from "../../actions/review/proposals.ts";
import { Identity, Operator, Token } from "../../model/access/access.ts";
import { OperationKey, Receipt } from "../../model/access/receipt.ts";
import { PageQuery, Pagination } from "../../model/pagination.ts";
import { ChangeFeed, ChangesQuery } from "../../model/records/history.ts";
import { ListQuery, ProblemList, SearchQuery } from "../../model/records/listing.ts";
import {
  AttentionList,
  Duplicate,
  DuplicateQuery,
  PendingItems,
  ProposalDetail,
  ProposalList,
  ProposalState,
} from "../../model/review/proposal.ts";
import { validate } from "../../model/validate.ts";
import type { App } from "../context.ts";
import { checkedId, readJson } from "../request/input.ts";
import { json } from "../respond.ts";
import { addRead, addRoute, asJson } from "./define-route.ts";

const NO_QUERY = z.object({});

function publicReads(app: App): void {
  addRead(
    app,
    {
      path: "/api/v1/search",
      tag: "Lookup",
      summary: "Search problems and their solutions",
      query: SearchQuery,
      reply: ProblemList,
    },
    (c, query) => search(c.var.instance.services, query, c.req.path),
  );
  addRead(
    app,
    {
      path: "/api/v1/problems",
      tag: "Records",
      summary: "List problems, oldest first",
      query: ListQuery,
      reply: ProblemList,
    },
    (c, query) => listProblems(c.var.instance.services, query, c.req.path),
  );
  addRead(
    app,
    {
      path: "/api/v1/changes",
      tag: "Records",
      summary: "Every public change, in commit order",
      query: ChangesQuery,
      reply: ChangeFeed,
    },
    (c, { after, limit }) => readChanges(c.var.instance.services, after, limit),
  );
  addRead(
    app,
    { path: "/api/v1/whoami", tag: "Access", summary: "Who the token belongs to", query: NO_QUERY, reply: Identity },
    async (c) => ({ authenticated: c.var.actor !== null, ...c.var.actor }),
  );
  const duplicates = {
    path: "/api/v1/duplicates",
    tag: "Lookup",
    summary: "Likely duplicates of a problem. It writes nothing",
  };
  const reply = asJson(z.object({ duplicates: z.array(Duplicate) }));
  addRoute(app, { ...duplicates, method: "post", body: asJson(DuplicateQuery), reply }, async (c) =>
    json(c, { duplicates: await findDuplicates(c.var.instance.services, validate(DuplicateQuery, await readJson(c))) }),
  );
}

function reviewReads(app: App): void {
  const tag = "Review";
  const query = PageQuery.extend({ state: ProposalState.optional() });
  addRead(
    app,
    {
      path: "/api/v1/proposals",
      tag,
      summary: "Proposals: all for an editor, else your own",
      role: "contributor",
      query,
      reply: ProposalList,
    },
    (c, asked) => restricted.listProposals(c.var.instance.services, c.var.actor, asked),
  );
  addRead(
    app,
    {
      path: "/api/v1/proposals/{id}",
      tag,
      summary: "A proposal, its changes and its decision",
      role: "contributor",
      query: NO_QUERY,
      reply: ProposalDetail,
    },
    (c) => readProposal(c.var.instance.services, c.var.actor, checkedId(c.req.param("id"))),
  );
  addRead(
    app,
    {
      path: "/api/v1/items",
      tag,
      summary: "Unverified outcomes and feedback that wait for review",
      role: "editor",
      query: PageQuery,
      reply: PendingItems,
    },
    (c, page) => restricted.listPendingItems(c.var.instance.services, c.var.actor, page),
  );
  addRead(
    app,
    {
      path: "/api/v1/attention",
      tag,
      summary: "Records that need an editor",
      role: "editor",
      query: PageQuery,
      reply: AttentionList,
    },
    (c, page) => restricted.listAttention(c.var.instance.services, c.var.actor, page),
  );
}

function accessReads(app: App): void {
  const shared = { tag: "Access", role: "admin", query: PageQuery } as const;
  const tokens = z.object({ results: z.array(Token), pagination: Pagination });
  addRead(app, { ...shared, path: "/api/v1/tokens", summary: "List tokens", reply: tokens }, (c, page) =>
    restricted.listTokens(c.var.instance.services, c.var.actor, page),
  );
  const operators = z.object({ results: z.array(Operator), pagination: Pagination });
  addRead(app, { ...shared, path: "/api/v1/operators", summary: "List operators", reply: operators }, (c, page) =>
    restricted.listOperators(c.var.instance.services, c.var.actor, page),
  );
  addRead(
    app,
    {
      path: "/api/v1/operations/{key}",
      tag: "Access",
      summary: "The receipt of a write",
      role: "contributor",
      query: NO_QUERY,
      reply: Receipt,
    },
    (c) =>
      restricted.readReceipt(
        c.var.instance.services,
        c.var.actor,
        validate(OperationKey, c.req.param("key"), "invalid_parameter"),
      ),
  );
}

export function readRoutes(app: App): void {
  publicReads(app);
  reviewReads(app);
  accessReads(app);
}
