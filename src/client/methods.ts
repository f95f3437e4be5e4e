import type { z } from "zod";
import type { OPERATIONS } from "../api/operations.ts";

type Operations = typeof OPERATIONS;

/** A file to import or restore. */
export type FileBody = string | Uint8Array | AsyncIterable<Uint8Array> | ReadableStream<Uint8Array>;

/** A query's values as a program has them, not as an address spells them. One with a default may be left out. */
type QueryOf<Operation> = Operation extends { query: infer Query extends z.ZodType }
  ? { [Key in keyof z.input<Query>]: z.output<Query>[Key & keyof z.output<Query>] }
  : Record<string, never>;

type BodyOf<Operation> =
  | (Operation extends { body: infer Body extends z.ZodType } ? z.input<Body> : never)
  | (Operation extends { fileTypes: readonly string[] } ? FileBody : never);

type InputOf<Operation> = Operation extends { method: "get" } ? QueryOf<Operation> : BodyOf<Operation>;

type ReplyOf<Operation> = Operation extends { reply: infer Reply extends z.ZodType }
  ? z.output<Reply>
  : ReadableStream<Uint8Array>;

export interface CallOptions<Query = object> {
  /** An idempotency key, which makes it safe to send a write again. */
  key?: string;
  /** The parameters of a POST, such as `dry_run`. */
  query?: Query;
  /** The media type of a file. Without it, the server tells it from the text. */
  contentType?: string;
  signal?: AbortSignal;
}

type InputAndOptions<Input, Options> =
  Record<string, never> extends Input ? [input?: Input, options?: Options] : [input: Input, options?: Options];

type Arguments<Operation> = [
  ...(Operation extends { path: `${string}{${string}` } ? [id: string] : []),
  ...InputAndOptions<InputOf<Operation>, CallOptions<QueryOf<Operation>>>,
];

/** A method for each operation. It takes the id in the address, if any, then the body or the query, then options. */
export type Client = {
  [Id in keyof Operations]: (...args: Arguments<Operations[Id]>) => Promise<ReplyOf<Operations[Id]>>;
};

/** What a method resolves to, such as `Reply<"lookup">`. */
export type Reply<Id extends keyof Client> = Awaited<ReturnType<Client[Id]>>;
