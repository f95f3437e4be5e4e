import { createRoute } from "@hono/zod-openapi";
import { z } from "zod";
import type { Services } from "../../actions/services.ts";
import type { WriteResponse } from "../../actions/write/commit-write.ts";
import type { WriteAction } from "../../actions/write/define-write.ts";
import type { NamedOperation, Operation } from "../../api/operation.ts";
import { WriteQuery } from "../../api/operation.ts";
import { requireRole } from "../../model/access/access.ts";
import { OperationKey } from "../../model/access/receipt.ts";
import { ProblemDetails } from "../../model/errors.ts";
import type { App, Ctx } from "../context.ts";
import { PROBLEM_TYPE, sendProblem } from "../errors.ts";
import { callerOf, checkedId, queryOf, readJson } from "../request/input.ts";
import { json } from "../respond.ts";

type Schemas = Record<string, z.ZodType>;

/** An operation, or any other documented route: one that has no id, or whose reply has several formats. */
type Route = Omit<Operation, "reply"> & { id?: string; tag: string; reply: Operation["reply"] | Schemas };

function content(schemas: Schemas, example?: object): Record<string, { schema: z.ZodType }> {
  const entries = Object.entries(schemas).map(([type, schema]) => [
    type,
    { schema, ...(example && type === "application/json" && { example }) },
  ]);
  return Object.fromEntries(entries);
}

function replySchemas({ reply }: Route): Schemas {
  if (typeof reply === "string") return { [reply]: z.string() };
  return reply instanceof z.ZodType ? { "application/json": reply } : reply;
}

function bodySchemas({ body, fileTypes = [] }: Route): Schemas {
  return {
    ...(body && { "application/json": body }),
    ...Object.fromEntries(fileTypes.map((type) => [type, z.string()])),
  };
}

/** Enters a route in the OpenAPI document. */
export function describeRoute(app: App, route: Route): void {
  const { id, method, path, tag, summary, role, query, statuses = { 200: "OK" } } = route;
  const names = path.match(/(?<=\{)\w+/g) ?? [];
  const successes = Object.entries(statuses).map(([status, description]) => [
    status,
    { description, content: content(replySchemas(route)) },
  ]);
  const described = createRoute({
    operationId: id,
    method,
    path,
    tags: [tag],
    summary,
    ...(role && { description: `Needs the ${role} role or a higher one.` }),
    security: role ? [{ token: [] }] : [{}, { token: [] }],
    request: {
      params: z.object(Object.fromEntries(names.map((name) => [name, z.string()]))),
      query,
      headers: route.idempotent ? z.object({ "Idempotency-Key": OperationKey.optional() }) : undefined,
      body: method === "post" ? { required: true, content: content(bodySchemas(route), route.example) } : undefined,
    },
    responses: {
      ...Object.fromEntries(successes),
      default: { description: "An error.", content: content({ [PROBLEM_TYPE]: ProblemDetails }) },
    },
  });
  app.openAPIRegistry.registerPath(described);
}

/** Documents and serves a route, for callers who have its role. The handler checks the input. */
export function addRoute(app: App, route: Route, handler: (c: Ctx) => Response | Promise<Response>): void {
  describeRoute(app, route);
  // A write checks its own role, so that the refusal gets a receipt. Only a stranger is turned away here.
  const role = route.role && route.idempotent ? "reader" : route.role;
  app.on(route.method, route.path.replace(/\{(\w+)\}/g, ":$1"), (c) => {
    if (role) requireRole(c.var.actor, role);
    return handler(c);
  });
}

const targetOf = (c: Ctx, { path }: Operation): string => (path.includes("{id}") ? checkedId(c.req.param("id")) : "");

interface ReadRequest<Query> {
  c: Ctx;
  /** The id in the address, or "" where there is none. */
  id: string;
  query: Query;
}

export function addRead<Query, Reply>(
  app: App,
  operation: NamedOperation & { query?: z.ZodType<Query>; reply: z.ZodType<Reply> },
  read: (services: Services, request: ReadRequest<Query>) => Promise<NoInfer<Reply>>,
): void {
  addRoute(app, operation, async (c) => {
    const query = (operation.query && queryOf(c, operation.query)) as Query;
    return json(c, await read(c.var.instance.services, { c, id: targetOf(c, operation), query }));
  });
}

export function sendWriteResponse(c: Ctx, { status, reply, replayed }: WriteResponse): Response {
  const headers = replayed ? { "idempotent-replayed": "true" } : undefined;
  return status >= 400 ? sendProblem(c, reply as ProblemDetails, headers) : json(c, reply, status, headers);
}

export function addWrites(app: App, ...actions: WriteAction[]): void {
  for (const { operation, perform } of actions) {
    addRoute(app, operation, async (c) => {
      const target = targetOf(c, operation);
      const caller = callerOf(c, queryOf(c, WriteQuery));
      return sendWriteResponse(c, await perform(c.var.instance.services, caller, target, await readJson(c)));
    });
  }
}
