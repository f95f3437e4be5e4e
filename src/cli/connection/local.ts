import { pino } from "pino";
import type { Config } from "../../config.ts";
import { type RunningApp, start } from "../../http/server/start.ts";
import { LOCAL } from "../../model/access/access.ts";
import { openStore } from "../../store/engine/open.ts";
import type { Transport } from "./transport.ts";

/** Where `serve` listens unless it is told otherwise, and so the best guess for links while none runs. */
const USUAL_ORIGIN = "http://127.0.0.1:8787";

/** Runs the app inside a command. Only faults are logged, as stderr belongs to the command. */
export async function startForCommand(config: Config): Promise<RunningApp> {
  const parts = {
    store: await openStore(config),
    config,
    clock: (): Date => new Date(),
    origin: config.publicUrl ?? USUAL_ORIGIN,
  };
  return start(parts, pino({ level: "error" }, process.stderr), "command");
}

export function inProcess({ app, services }: RunningApp): Transport {
  return async (path, init) =>
    app.fetch(new Request(services.origin + path, init), { trusted: { actor: LOCAL }, after: init?.after });
}
