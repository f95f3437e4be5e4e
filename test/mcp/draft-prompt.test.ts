import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, test } from "vitest";
import { startServer } from "../support/server.ts";
import { onCleanup } from "../support/stores.ts";

test("the prompt fences its source, and its example imports", async () => {
  const server = await startServer();
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", server.url)));
  onCleanup(() => client.close());
  expect((await client.listPrompts()).prompts).toMatchObject([
    { name: "draft_records", arguments: [{ name: "source" }] },
  ]);

  const textOf = async (input) =>
    (await client.getPrompt({ name: "draft_records", arguments: input })).messages[0].content.text;
  const text = await textOf({ source: "```\nError: lid lock\n```" });
  expect(text).toMatch(/\n````\n```\nError: lid lock\n```\n````$/);
  expect(await textOf(undefined)).toContain("in this conversation");
  await server.import(JSON.parse(/^\{.*\}$/m.exec(text)[0]));
  expect((await server.json("/api/v1/records/port-taken")).children).toHaveLength(1);
});
