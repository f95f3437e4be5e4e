import { finished } from "node:stream/promises";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Config } from "../config.ts";
import { createMcpServer, type ToolSet } from "../mcp/server.ts";
import { withClient } from "./connection/open.ts";
import { type ExitCode, untilSignal } from "./output.ts";

/** Writing tools need a token here too, so that an agent never writes as the local admin by accident. */
export function mcpCommand(config: Config, tools: ToolSet): Promise<ExitCode> {
  return withClient({ ...config, waitsForRebuild: false, keepsStoreOpen: true }, async (client): Promise<ExitCode> => {
    const server = serveStdio(() => createMcpServer(client, { writes: config.token !== undefined, tools }));
    await Promise.race([finished(process.stdin).catch(() => undefined), untilSignal()]);
    await server.close();
    return 0;
  });
}
