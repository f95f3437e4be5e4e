/** The server that the snippets are for. On a private one, reading needs a token too. */
export interface ServerAccess {
  origin: string;
  private: boolean;
}

export interface Snippet {
  label: string;
  language: "sh" | "json" | "toml";
  code: string;
}

export interface ClientSetup {
  id: string;
  name: string;
  /** Where the snippets go. */
  where: string;
  /** The simplest comes first. */
  snippets: Snippet[];
}

type Code = Omit<Snippet, "label">;

const STDIO = { command: "casebook", args: ["mcp"] };

const shell = (...lines: string[]): Code => ({ language: "sh", code: lines.join("\n") });
const json = (value: object): Code => ({ language: "json", code: JSON.stringify(value, null, 2) });
/** A client fills in `${…}` itself, which keeps the token out of its file. */
const bearer = (variable: string): string => `Bearer \${${variable}}`;
const AUTHORIZATION = '-H "Authorization: Bearer $CASEBOOK_TOKEN"';

function transportSnippets(
  server: ServerAccess,
  { read, token, stdio }: { read: Code; token?: Code; stdio: Code },
): Snippet[] {
  return [
    ...(server.private ? [] : [{ label: "Over HTTP, to read", ...read }]),
    ...(token ? [{ label: "Over HTTP, with CASEBOOK_TOKEN set where the client starts", ...token }] : []),
    { label: "Over stdio, with the token of casebook login", ...stdio },
  ];
}

function claudeCode(server: ServerAccess, url: string): ClientSetup {
  const add = `claude mcp add --transport http --scope user casebook ${url}`;
  return {
    id: "claude-code",
    name: "Claude Code",
    where: "Run one of these in a terminal. Keep the single quotes, or the shell writes the token into the settings.",
    snippets: transportSnippets(server, {
      read: shell(add),
      token: shell(`${add} \\`, `  --header 'Authorization: ${bearer("CASEBOOK_TOKEN")}'`),
      stdio: shell("claude mcp add --transport stdio --scope user casebook -- casebook mcp"),
    }),
  };
}

function codex(server: ServerAccess, url: string): ClientSetup {
  const add = `codex mcp add casebook --url ${url}`;
  const table = [
    "[mcp_servers.casebook]",
    'command = "casebook"',
    'args = ["mcp"]',
    'env_vars = ["CASEBOOK_URL", "CASEBOOK_TOKEN", "CASEBOOK_DATA_DIR"]',
  ];
  return {
    id: "codex",
    name: "Codex",
    where: "Run a command in a terminal, or put the table in `~/.codex/config.toml`.",
    snippets: transportSnippets(server, {
      read: shell(add),
      token: shell(`${add} --bearer-token-env-var CASEBOOK_TOKEN`),
      stdio: { language: "toml", code: table.join("\n") },
    }),
  };
}

function gemini(server: ServerAccess, url: string): ClientSetup {
  return {
    id: "gemini-cli",
    name: "Gemini CLI",
    where:
      "Run this in a terminal. For a token, use stdio: `gemini mcp add` replaces each variable in the settings with its value.",
    snippets: transportSnippets(server, {
      read: shell(`gemini mcp add --transport http --scope user casebook ${url}`),
      stdio: shell("gemini mcp add --scope user casebook casebook mcp"),
    }),
  };
}

function openCode(server: ServerAccess, url: string): ClientSetup {
  const entry = (casebook: object): Code => json({ mcp: { casebook } });
  return {
    id: "opencode",
    name: "OpenCode",
    where: "Put one of these in `~/.config/opencode/opencode.json`, or in a project's `opencode.json`.",
    snippets: transportSnippets(server, {
      read: entry({ type: "remote", url }),
      token: entry({ type: "remote", url, headers: { Authorization: "Bearer {env:CASEBOOK_TOKEN}" } }),
      stdio: entry({ type: "local", command: [STDIO.command, ...STDIO.args] }),
    }),
  };
}

function cursor(server: ServerAccess, url: string): ClientSetup {
  const entry = (casebook: object): Code => json({ mcpServers: { casebook } });
  return {
    id: "cursor",
    name: "Cursor",
    where: "Put one of these in `~/.cursor/mcp.json`, or in `.cursor/mcp.json` for one project.",
    snippets: transportSnippets(server, {
      read: entry({ url }),
      token: entry({ url, headers: { Authorization: bearer("env:CASEBOOK_TOKEN") } }),
      stdio: entry({ type: "stdio", ...STDIO }),
    }),
  };
}

function vsCode(server: ServerAccess, url: string): ClientSetup {
  const entry = (casebook: object): Code => json({ servers: { casebook } });
  return {
    id: "vs-code",
    name: "VS Code",
    where:
      "Put this in `.vscode/mcp.json`, or in the file that “MCP: Open User Configuration” opens. For a token, use stdio.",
    snippets: transportSnippets(server, {
      read: entry({ type: "http", url }),
      stdio: entry({ type: "stdio", ...STDIO }),
    }),
  };
}

const curlToRead = (server: ServerAccess): string => (server.private ? `curl -sS ${AUTHORIZATION}` : "curl -sS");

export function curlSetup(server: ServerAccess): ClientSetup {
  const { origin } = server;
  const post = (path: string, body: object): Code =>
    shell(
      `curl -sS ${origin}/api/v1/${path} \\`,
      `  ${AUTHORIZATION} -H 'Content-Type: application/json' \\`,
      `  -d '${JSON.stringify(body)}'`,
    );
  const lookup = shell(
    `npm test 2>&1 | ${curlToRead(server)} \\`,
    `  ${origin}/api/v1/lookup -H 'Content-Type: text/plain' --data-binary @-`,
  );
  const outcome = { revision: 1, result: "worked", environment: { product: "node", version: "22.4.0", os: "linux" } };
  const share = { output: "WHAT THE TOOL PRINTED", fix: "WHAT FIXED IT" };
  return {
    id: "curl",
    name: "curl",
    where: "Anything that speaks HTTP can do the same without MCP.",
    snippets: [
      { label: "Look up what a command printed", ...lookup },
      { label: "Read a whole record", ...shell(`${curlToRead(server)} ${origin}/problems/PROBLEM_ID.md`) },
      { label: "Report what happened", ...post("solutions/SOLUTION_ID/outcomes", outcome) },
      { label: "Share a fix", ...post("share", share) },
    ],
  };
}

export function clientSetups(server: ServerAccess): ClientSetup[] {
  const clients = [claudeCode, codex, gemini, openCode, cursor, vsCode];
  return [...clients.map((setup) => setup(server, `${server.origin}/mcp`)), curlSetup(server)];
}

export function skillInstall(server: ServerAccess): string {
  return `${curlToRead(server)} --fail --create-dirs \\\n  -o ~/.claude/skills/casebook/SKILL.md ${server.origin}/skill.md`;
}
