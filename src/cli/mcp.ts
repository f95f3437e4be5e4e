import { finished } from "node:stream/promises";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Config } from "../config.ts";
import { createMcpServer } from "../mcp/server.ts";
import { withApi } from "./connection/open.ts";
import { type ExitCode, untilSignal } from "./output.ts";

/** Writing tools need a token here too, so that an agent never writes as the local admin by accident. */
export function mcpCommand(config: Config): Promise<ExitCode> {
  return withApi(config, async (api): Promise<ExitCode> => {
    const server = serveStdio(() => createMcpServer(api, { writes: config.token !== undefined }));
    await Promise.race([finished(process.stdin).catch(() => undefined), untilSignal()]);
    await server.close();
    return 0;
  });
}
