import type { Api } from "../../client/api.ts";
import type { Config } from "../../config.ts";
import { SetupError } from "../../model/errors.ts";

export interface Connection {
  api: Api;
  /** It honours `after` itself, and checks a request while the database works on the one before. */
  overlaps?: boolean;
  close(): Promise<void>;
}

function connectRemote(url: string): Connection {
  const api: Api = (path, init) =>
    fetch(url + path, init).catch((error: Error) => {
      const { code, message } = (error.cause ?? error) as NodeJS.ErrnoException;
      throw new SetupError(
        `Cannot reach ${url} (${code ?? message}): check that it is running and that CASEBOOK_URL is right.`,
      );
    });
  return { api, close: async () => undefined };
}

async function connectPostgres(config: Config): Promise<Connection> {
  const { inProcess, startForCommand } = await import("./local.ts");
  const running = await startForCommand(config);
  return { api: inProcess(running), overlaps: true, close: running.stop };
}

async function open(config: Config): Promise<Connection> {
  if (config.remoteUrl) return connectRemote(config.remoteUrl);
  if (config.databaseUrl) return connectPostgres(config);
  return (await import("./embedded.ts")).connectEmbedded(config);
}

/** With CASEBOOK_TOKEN a command acts as that token. Without it, one with direct access acts as `local`. */
export async function connect(config: Config): Promise<Connection> {
  const { api, overlaps, close } = await open(config);
  const authorization = config.token && { authorization: `Bearer ${config.token}` };
  const send: Api = async (path, init) => {
    if (!overlaps) await init?.after;
    return api(path, { ...init, headers: { ...init?.headers, ...authorization } });
  };
  return { api: send, close };
}

export async function withApi<Value>(config: Config, use: (api: Api) => Promise<Value>): Promise<Value> {
  const { api, close } = await connect(config);
  try {
    return await use(api);
  } finally {
    await close();
  }
}
