import { drizzle } from "drizzle-orm/postgres-js";
import postgres from "postgres";
import { SetupError } from "../../model/errors.ts";
import { driverError } from "./errors.ts";
import { SilenceWatch } from "./silence-watch.ts";
import type { Engine } from "./sql.ts";

const OLDEST_SERVER = 150_000;

/** Connects once, so that a wrong address fails at start, and learns whether a pooler stands between. */
async function probe(url: string): Promise<{ pooled: boolean }> {
  const timeouts = { connect_timeout: 5, query_timeout: 5, cancel_timeout: 1 };
  const client = postgres(url, { max: 1, prepare: false, fetch_types: false, ...timeouts });
  const place = `${client.options.host[0]}:${client.options.port[0]}`;
  const result = await client`
    select pg_backend_pid() as pid, current_setting('server_version_num')::int as version,
      current_setting('server_encoding') as encoding`
    .catch((error: unknown) => {
      const { message, code } = driverError(error);
      throw new SetupError(
        `Cannot use the Postgres at ${place} (${message || code}): check that it is running and that DATABASE_URL is right.`,
      );
    })
    .finally(() => client.end({ timeout: 0 }));
  const [server] = result;
  if (server?.version < OLDEST_SERVER || server?.encoding !== "UTF8") {
    throw new SetupError(`Point DATABASE_URL at a UTF8 database on Postgres 15 or later: the one at ${place} is not.`);
  }
  // A pooler greets its clients with a process id of its own.
  return { pooled: result.state.pid !== server.pid };
}

/** Even an error that the server sends shows that it is there. */
function answers(client: postgres.Sql): Promise<boolean> {
  return client`select 1`.simple().then(Boolean, (error: unknown) => error instanceof postgres.PostgresError);
}

export async function openPostgres(url: string, poolSize: number): Promise<Engine> {
  const { pooled } = await probe(url);
  const watch: SilenceWatch = new SilenceWatch(() => answers(pinger));
  const connection = (purpose: "pool" | "ping", max: number): postgres.Sql =>
    postgres(url, {
      max,
      socket: async ({ path }, host, port) =>
        (await watch.open(path ? { path } : { host, port }, purpose)) as postgres.SocketLike,
      connect_timeout: 3,
      queue_timeout: 5,
      query_timeout: 60,
      // The default backs off to many seconds, for which requests would hang and not hear 503.
      backoff: () => 0.05,
      onnotice: () => undefined,
      connection: { application_name: "casebook" },
      // pgbouncer in transaction mode loses named statements and stalls on pipelined ones.
      ...(pooled && { prepare: false, max_pipeline: 1 }),
    });
  const client = connection("pool", poolSize);
  const pinger = connection("ping", 1);
  return {
    kind: "postgres",
    db: drizzle(client),
    pool: () => client.stats,
    async close() {
      await Promise.all([client.end({ timeout: 5 }), pinger.end({ timeout: 0 })]);
      watch.stop();
    },
  };
}
