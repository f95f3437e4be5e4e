import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { addStarter, updateStarter } from "../actions/import/add-starter.ts";
import type { Config } from "../config.ts";
import { PROBLEM_TYPE } from "../http/errors.ts";
import { listen } from "../http/server/listen.ts";
import { createLog } from "../http/server/log.ts";
import { isOwnName, isPersonal } from "../http/server/own-names.ts";
import { type RunningApp, start } from "../http/server/start.ts";
import { problemDetails, Refusal } from "../model/errors.ts";
import { openStore } from "../store/engine/open.ts";
import { claimFolder } from "./connection/embedded.ts";
import { serveStoreToOthers } from "./connection/serve-store.ts";
import { type ExitCode, print, untilSignal } from "./output.ts";

const GRACE_MS = 25_000;
/** A small store is rebuilt within this, and so never answers from old rows. */
const REBUILD_HEAD_START_MS = 2000;

const SLOW_CLIENTS = {
  headersTimeout: 10_000,
  requestTimeout: 60_000,
  unreadTimeout: 30_000,
  connectionsCheckingInterval: 1000,
  // Longer than a proxy's usual 60 s, so that the proxy is the one to close an idle connection.
  keepAliveTimeout: 65_000,
};

/** For a request that the app does not get to see. */
function refuse(refusal: Refusal, requestId: string, headers = {}): Response {
  const problem = problemDetails(refusal, requestId);
  const all = { "content-type": PROBLEM_TYPE, ...headers };
  return new Response(JSON.stringify(problem), { status: problem.status, headers: all });
}

function stillStarting({ url }: Request): Response {
  if (url.endsWith("/healthz")) return Response.json({ status: "ok" });
  return refuse(new Refusal("database_unavailable", "The server is starting."), "starting", { "retry-after": "2" });
}

function answer(
  { app, services }: RunningApp,
  request: Request,
  incoming: IncomingMessage,
): Response | Promise<Response> {
  if (services.config.personal && !isOwnName(incoming.headers.host, services.origin))
    return refuse(new Refusal("origin_refused", "The Host header names another server."), "other-host");
  return app.fetch(request, { incoming });
}

export async function serve(
  config: Config,
  options: { host: string; port: number; withStarter?: boolean },
): Promise<ExitCode> {
  let ready: RunningApp | undefined;
  const cleanups: (() => unknown)[] = [];
  // It listens first, so that a port in use is found before the store is taken from anyone.
  const listener = await listen(
    (request, incoming) => (ready ? answer(ready, request, incoming) : stillStarting(request)),
    options.host,
    options.port,
    SLOW_CLIENTS,
  );
  try {
    const log = createLog(config.logLevel);
    const origin = config.publicUrl ?? listener.url;
    if (listener.onEveryAddress && !config.publicUrl) {
      log.warn("links name localhost: set CASEBOOK_PUBLIC_URL to the address at which other machines reach this one");
    }
    if (!config.databaseUrl) cleanups.push(await claimFolder(config.dataDir));
    const personal = isPersonal(listener, config.publicUrl);
    const running = await start(
      { store: await openStore(config), config: { ...config, personal }, clock: () => new Date(), origin },
      log,
      "server",
    );
    cleanups.push(running.stop);
    await Promise.race([running.rebuild.settled, sleep(REBUILD_HEAD_START_MS, undefined, { ref: false })]);
    const starter = await (options.withStarter ? addStarter : updateStarter)(running.services);
    for (const { id, code } of starter.rejected) log.warn({ id, code }, "a starter record was refused");
    const keepStore = (): Response => new Response(origin, { status: 409 });
    if (!config.databaseUrl) cleanups.push(await serveStoreToOthers(running, keepStore, !config.private));
    const stopped = untilSignal();
    ready = running;
    print(`Casebook is running at ${listener.url}${config.publicUrl ? `, for ${origin}` : ""}`);
    await stopped;
    return 0;
  } finally {
    await listener.close(GRACE_MS);
    for (const cleanup of cleanups.reverse()) await cleanup();
  }
}
