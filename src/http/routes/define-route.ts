import { createRoute, type RouteConfig } from "@hono/zod-openapi";
import { z } from "zod";
import type { WriteResponse } from "../../actions/write/commit-write.ts";
import type { WriteAction } from "../../actions/write/define-write.ts";
import { type Role, requireRole } from "../../model/access/access.ts";
import { OperationKey } from "../../model/access/receipt.ts";
import { FieldError, ProblemDetails } from "../../model/errors.ts";
import type { App, Ctx } from "../context.ts";
import { PROBLEM_TYPE, sendProblem } from "../errors.ts";
import { callerOf, checkedId, queryOf, readJson } from "../request/input.ts";
import { json } from "../respond.ts";

export interface RouteDescription {
  method: "get" | "post";
  /** In OpenAPI's form, such as /problems/{id}. */
  path: string;
  tag: string;
  summary: string;
  role?: Role;
  query?: z.ZodObject;
  /** Schemas by media type. */
  body?: Record<string, z.ZodType>;
  reply: Record<string, z.ZodType>;
  /** The statuses of success, with what each means. */
  statuses?: Record<number, string>;
  idempotent?: boolean;
}

export const asJson = (schema: z.ZodType): Record<string, z.ZodType> => ({ "application/json": schema });

export const Flag = z.stringbool({ error: "must be true or false" }).optional();

export const WriteQuery = z.object({
  accept_findings: Flag.describe("For editors: store it despite the privacy guard's findings. That is recorded."),
});

/** Enters a route in the OpenAPI document. */
export function describeRoute(app: App, route: RouteDescription): void {
  const content = (schemas: Record<string, z.ZodType>): Record<string, { schema: z.ZodType }> =>
    Object.fromEntries(Object.entries(schemas).map(([type, schema]) => [type, { schema }]));
  const names = route.path.match(/(?<=\{)\w+/g) ?? [];
  const successes = Object.entries(route.statuses ?? { 200: "OK" });
  const config: RouteConfig = {
    method: route.method,
    path: route.path,
    tags: [route.tag],
    summary: route.summary,
    ...(route.role && { description: `Needs the ${route.role} role or a higher one.` }),
    security: route.role ? [{ token: [] }] : [{}, { token: [] }],
    request: {
      params: z.object(Object.fromEntries(names.map((name) => [name, z.string()]))),
      query: route.query,
      headers: route.idempotent ? z.object({ "Idempotency-Key": OperationKey.optional() }) : undefined,
      body: route.body && { required: true, content: content(route.body) },
    },
    responses: {
      ...Object.fromEntries(
        successes.map(([status, description]) => [status, { description, content: content(route.reply) }]),
      ),
      default: { description: "An error.", content: content({ [PROBLEM_TYPE]: ProblemDetails }) },
    },
  };
  app.openAPIRegistry.registerPath(createRoute(config));
}

/** Documents and serves a route. Input is checked by the handler, so that every fault has one form. */
export function addRoute(app: App, route: RouteDescription, handler: (c: Ctx) => Response | Promise<Response>): void {
  describeRoute(app, route);
  app.on(route.method, route.path.replace(/\{(\w+)\}/g, ":$1"), handler);
}

type ReadDescription<Query, Reply> = Pick<RouteDescription, "path" | "tag" | "summary" | "role"> & {
  query: Query;
  reply: z.ZodType<Reply>;
};

export function addRead<Query extends z.ZodObject, Reply>(
  app: App,
  route: ReadDescription<Query, Reply>,
  read: (c: Ctx, query: z.output<Query>) => Promise<Reply>,
): void {
  addRoute(app, { ...route, method: "get", reply: asJson(route.reply) }, async (c) =>
    json(c, await read(c, queryOf(c, route.query))),
  );
}

export function sendAnswer(c: Ctx, { status, reply, replayed }: WriteResponse): Response {
  const headers = replayed ? { "idempotent-replayed": "true" } : undefined;
  return status >= 400 ? sendProblem(c, reply as ProblemDetails, headers) : json(c, reply, status, headers);
}

export function addWrite(
  app: App,
  route: Pick<RouteDescription, "path" | "tag" | "summary" | "statuses">,
  action: WriteAction,
): void {
  const reply = z.object({ ...action.reply.shape, warnings: z.array(FieldError).optional() });
  const described = {
    role: action.role,
    query: WriteQuery,
    body: asJson(action.input),
    reply: asJson(reply),
    idempotent: true,
  };
  addRoute(app, { ...route, ...described, method: "post" }, async (c) => {
    // A stranger is turned away before the body is read. The action checks the role, so that its refusal gets a receipt.
    requireRole(c.var.actor, "contributor");
    const target = route.path.includes("{id}") ? checkedId(c.req.param("id")) : "";
    const caller = callerOf(c, queryOf(c, WriteQuery));
    return sendAnswer(c, await action.perform(c.var.instance.services, caller, target, await readJson(c)));
  });
}
