import type { ProblemDetails } from "../model/errors.ts";
import type { CallOptions, Client, FileBody } from "./methods.ts";
import routes from "./routes.json" with { type: "json" };

export type { CallOptions, Client, FileBody, Reply } from "./methods.ts";

// Only types come from the rest of the project, so this runs wherever fetch does.

/** As much of a `Response` as the client reads. */
export type FetchReply = Pick<Response, "ok" | "status" | "body" | "json"> & { headers: Pick<Headers, "get"> };

export interface ClientOptions {
  /** The server's address, such as https://casebook.example.com. */
  url: string;
  token?: string;
  fetch?: (url: string, init: RequestInit) => Promise<FetchReply>;
}

/** The server refused a call. When what answered is no Casebook, `code` is `unexpected_reply`. */
export class CasebookError extends Error {
  override readonly name = "CasebookError";
  readonly code: string;

  constructor(
    readonly status: number,
    readonly problem?: ProblemDetails,
  ) {
    super(
      problem
        ? `${problem.detail} ${problem.hint} (${problem.code})`
        : `The server answered ${status}, and not as Casebook does: check its address.`,
    );
    this.code = problem?.code ?? "unexpected_reply";
  }
}

/** `..` would leave its segment even when encoded, and an empty one would name another route. */
function pathSegment(value: unknown): string {
  return encodeURIComponent(String(value).toWellFormed()).replace(/^\.{0,2}$/, "%20");
}

function queryString(query: object = {}): string {
  const given = Object.entries(query).flatMap(([key, value]): [string, string][] =>
    value === undefined ? [] : [[key, String(value)]],
  );
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}

function isFile(input: string | object): input is FileBody {
  if (typeof input === "string") return true;
  return input instanceof Uint8Array || Symbol.asyncIterator in input || "getReader" in input;
}

function postOf(input: string | object, { key, contentType = "text/plain" }: CallOptions): RequestInit {
  const headers = { "content-type": "application/json", ...(key && { "idempotency-key": key }) };
  if (!isFile(input)) return { method: "POST", headers, body: JSON.stringify(input) };
  return { method: "POST", headers: { ...headers, "content-type": contentType }, body: input, duplex: "half" };
}

async function readReply(reply: FetchReply, isStream: boolean): Promise<unknown> {
  const isJson = reply.headers.get("content-type")?.includes("json");
  if (reply.ok && isJson) return isStream ? reply.body : reply.json();
  const problem = (await reply.json().catch(() => undefined)) as ProblemDetails | undefined;
  throw new CasebookError(reply.status, problem?.type?.startsWith("urn:casebook:") ? problem : undefined);
}

export function createClient({ url, token, fetch: send = (...args) => fetch(...args) }: ClientOptions): Client {
  const origin = url.replace(/\/+$/, "");
  const authorization = token && { authorization: `Bearer ${token}` };
  const methods = Object.entries(routes).map(([id, { method, path, stream }]) => {
    const call = async (...args: unknown[]): Promise<unknown> => {
      const address = origin + path.replace(/\{\w+\}/, () => pathSegment(args.shift()));
      const [input = {}, options = {}] = args as [object?, CallOptions?];
      const request = method === "post" ? postOf(input, options) : {};
      const init = { ...request, headers: { ...request.headers, ...authorization }, signal: options.signal };
      return readReply(await send(address + queryString(method === "post" ? options.query : input), init), stream);
    };
    return [id, call];
  });
  return Object.fromEntries(methods);
}
