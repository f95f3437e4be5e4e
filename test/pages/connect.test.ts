import { expect, test } from "vitest";
import { parse } from "yaml";
import { OutcomeInput } from "../../src/model/evidence/evidence.ts";
import { connectPage } from "../../src/pages/connect-page.tsx";
import { llmsText, skillMarkdown } from "../../src/render/connect.ts";
import { site, textOf } from "../support/views.ts";

const llms = llmsText(site.origin);
const blocks = [...llms.matchAll(/```(\w+)\n(.*?)\n```/gs)].map(([, language, code]) => ({ language, code }));

test("llms.txt and the page give the same set-up for each client", () => {
  const page = textOf(connectPage(site));
  for (const client of ["Claude Code", "Codex", "Cursor", "VS Code", "curl"]) expect(llms).toContain(`**${client}.**`);
  expect(blocks).toHaveLength(15);
  for (const { code } of blocks) expect(page).toContain(code);
});

test("each editor's file points at this server, or at the stdio command", () => {
  const files = blocks.filter(({ language }) => language === "json").map(({ code }) => JSON.parse(code));
  const targets = files
    .map((file) => (file.mcpServers ?? file.servers).casebook)
    .map(({ url, args }) => url ?? args.join(" "));
  const each = ["https://casebook.example/mcp", "https://casebook.example/mcp", "/path/to/casebook/dist/main.js mcp"];
  expect(targets).toEqual([...each, ...each]);
});

test("the example report is one that the API accepts", () => {
  expect(OutcomeInput.safeParse(JSON.parse(/-d '(.*)'/.exec(llms)[1])).error).toBeUndefined();
});

test("the skill has the front matter that a skill needs", () => {
  const [, front] = skillMarkdown(site.origin).split("---\n");
  expect(parse(front)).toEqual({ name: "casebook", description: expect.stringContaining("Use when") });
});
