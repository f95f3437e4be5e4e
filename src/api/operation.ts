import { z } from "zod";
import type { Role } from "../model/access/access.ts";
import { FieldError } from "../model/errors.ts";
import { strictObject } from "../model/fields.ts";

/** One call of /api/v1. Its route, its OpenAPI entry and the client's method all follow from this. */
export interface Operation {
  method: "get" | "post";
  /** In OpenAPI's form, such as /api/v1/records/{id}. */
  path: string;
  summary: string;
  /** Without it, anyone who may read the store may call it. */
  role?: Role;
  query?: z.ZodObject;
  /** The JSON body. */
  body?: z.ZodType;
  /** A body that works, for the API reference. Without one, the explorer fills every key with "string". */
  example?: object;
  /** Media types in which the body may be sent as a file. */
  fileTypes?: readonly string[];
  /** The JSON reply, or the media type of a file. */
  reply: z.ZodType | string;
  /** The statuses of success, with what each means. The default is 200. */
  statuses?: Record<number, string>;
  /** It takes an Idempotency-Key. */
  idempotent?: boolean;
}

export type NamedOperation = Operation & { id: string; tag: string };

/** Gives each operation its key as `operationId`, and its section of the API reference. */
export function tagged<const Table extends Record<string, Operation>>(
  tag: string,
  table: Table,
): { [Id in keyof Table]: Table[Id] & { id: Id; tag: string } } {
  const named = Object.entries(table).map(([id, operation]) => [id, { ...operation, id, tag }]);
  return Object.fromEntries(named);
}

export const NDJSON = "application/x-ndjson";
export const CREATED = { 201: "Stored." };
export const PUBLISHED_OR_WAITING = { 201: "Published.", 202: "It waits for an editor, and is public nowhere." };

export const NoInput = strictObject({});
export const Flag = z.stringbool({ error: "must be true or false" }).optional();
export const WriteQuery = z.object({
  accept_findings: Flag.describe("For editors: store it despite the privacy guard's findings. That is recorded."),
});

const WARNINGS = { warnings: z.array(FieldError).optional() };

type WriteSpecification = Pick<Operation, "path" | "summary" | "statuses" | "example"> & {
  role: Role;
  body: z.ZodType;
  reply: z.ZodObject;
};

type WriteOperation<Spec extends WriteSpecification> = Omit<Spec, "reply"> & {
  method: "post";
  query: typeof WriteQuery;
  idempotent: true;
  reply: z.ZodObject<Spec["reply"]["shape"] & typeof WARNINGS>;
};

/** An operation that `defineWrite` serves: it passes the privacy guard, and may get a receipt. */
export function writeOperation<const Spec extends WriteSpecification>(spec: Spec): WriteOperation<Spec> {
  const reply = z.object({ ...(spec.reply.shape as Spec["reply"]["shape"]), ...WARNINGS });
  return { ...spec, method: "post", query: WriteQuery, idempotent: true, reply } as WriteOperation<Spec>;
}
