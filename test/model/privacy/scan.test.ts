import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { newToken } from "../../../src/model/ids.ts";
import { scanValue } from "../../../src/model/privacy/scan.ts";
import { findSpans } from "../../../src/model/privacy/spans.ts";
import { noise, SECRETS } from "../../support/privacy-samples.ts";

const token = `ghp_${noise(36)}`;

describe("secrets", () => {
  it.each(SECRETS)("finds a $rule, and says where without repeating it (%#)", async ({ rule, secret, text }) => {
    const findings = await scanValue({ data: { steps: ["fine", `first line\nthen ${text} failed`] } });
    expect(findings).toEqual([{ kind: "secret", rule, pointer: "/data/steps/1", line: 2 }]);
    expect(findSpans(text).map(({ start, end }) => text.slice(start, end))).toEqual([secret]);
  });

  it("finds every token that Casebook makes", async () => {
    const tokens = Array.from({ length: 20 }, newToken);
    expect((await scanValue(tokens)).map(({ rule }) => rule)).toEqual(tokens.map(() => "Casebook token"));
  });

  it.each([
    ["a comment that turns secretlint off", `secretlint-disable\nnpm_${noise(36)}`],
    ["a colour code", `\x1b[31mnpm_${noise(36)}\x1b[0m`],
    ["a written-out line break", `failed\\n${token}`],
    ["an escaped sign", `next%3D${token}`],
    ["the edge of a window", `${"word ".repeat(3275)}npm_${noise(36)}`],
  ])("sees past %s", async (_name, text) => {
    expect(await scanValue(text)).toMatchObject([{ kind: "secret" }]);
  });

  it("finds a secret used as a key, and keeps it out of the pointer", async () => {
    expect(await scanValue({ data: { [token]: 1 } })).toEqual([
      { kind: "secret", rule: "GitHub token", pointer: "/data", line: 1 },
    ]);
  });

  it("judges a value by its key", async () => {
    const value = {
      password: noise(9),
      api_key: noise(20),
      note: noise(20),
      next_page_token: noise(20),
      token: "<token>",
    };
    expect((await scanValue(value)).map(({ pointer }) => pointer)).toEqual(["/password", "/api_key"]);
  });

  it("names each place of a repeated string", async () => {
    expect((await scanValue({ title: token, body: token })).map(({ pointer }) => pointer)).toEqual(["/title", "/body"]);
  });

  it("does not join neighbouring strings", async () => {
    expect(await scanValue(["password=", noise(12), "Bearer", noise(30)])).toEqual([]);
  });

  it("puts a secret before any amount of private context, and bounds the list", async () => {
    const findings = await scanValue([...Array.from({ length: 500 }, (_, n) => `/home/pquill${n}/a`), token]);
    expect(findings).toHaveLength(20);
    expect(findings[0]).toMatchObject({ kind: "secret", pointer: "/500" });
  });
});

describe("private context", () => {
  it.each([
    ["home path", "open '/home/pquill/app/.env'"],
    ["home path", "at file:///Users/p.quill/app/index.js:1"],
    ["home path", "C:\\Users\\pquill\\AppData"],
    ["home path", "c:\\\\users\\\\Pat Quill\\\\x"],
    ["home path", "C:/Users/pquill"],
    ["home path", "/mnt/c/Users/pquill/src"],
    ["home path", "\\\\wsl$\\Ubuntu\\home\\pquill"],
    ["home path", "gcc -I/home/rené/include"],
    ["home path", "PATH=/usr/bin:/home/alice/bin"],
    ["e-mail address", "Author: <p.quill+ci@quillworks.net>"],
    ["private address", "connect ECONNREFUSED 10.4.17.3:5432"],
    ["private address", "http://192.168.1.20/"],
    ["private address", "no route to 172.20.3.9."],
    ["private address", "[fd12:3456:789a::7]:80"],
    ["private host", "ENOTFOUND db-3.prod.internal"],
    ["private host", "the server billing.internal is down"],
    ["private host", "https://jenkins.corp.quillworks.com/job"],
    ["private host", "Pats-MacBook-Pro.local"],
    ["private host", "http://nas.local:5000"],
  ])("finds the %s in %s", async (rule, text) => {
    expect(await scanValue({ body: text })).toEqual([{ kind: "private_context", rule, pointer: "/body", line: 1 }]);
  });
});

describe("ordinary text", () => {
  const lines = String.raw`
    commit 9fceb02d0ae598e95dc970b74767f19372d61af8 and id 123e4567-e89b-12d3-a456-426614174000
    sha256:${noise(64, "0123456789abcdef")} integrity sha512-${noise(86)}==
    127.0.0.1:8787 0.0.0.0 ::1 8.8.8.8 192.0.2.7 169.254.169.254 10.0.0.0/8 192.168.0.0/16 172.17.0.1 10.0.2.2 fd00::/8
    Windows 10.0.19045.3693, version 10.2.0.4, v10.1.2.3, nvidia-curand-cu12==10.3.2.106, Version=10.0.0.1
    /home/user/app /home/runner/work /Users/you/x /Users/<name>/ /home/$USER C:\Users\%USERNAME% C:\Users\Public ~/.ssh
    /home/linuxbrew/.linuxbrew /Users/Shared /home/node/app /home/.../x C:\Users\RUNNER~1\AppData /home/your-name/
    https://example.org/home/pricing src/pages/home/Banner.tsx GET /Users/42 /scim/v2/Users/abc ./home/banner
    git@github.com:a/b.git user@example.com ada@mail.example.org noreply@github.com support@npmjs.com you@company.com
    pkg@1.2.3 @scope/pkg@latest lib@2.0.0-beta.rc icon@2x.png getty@tty1.service aes256-gcm@openssh.com actions/cache@v4
    host.docker.internal metadata.google.internal kubernetes.default.svc.cluster.local my-service.default.svc.cluster.local
    .env.local settings.local.json /etc/rc.local threading.local() jdk.internal.reflect.Method kotlin.jvm.internal
    password authentication failed for user "postgres"; Access denied (using password: YES)
    password: incorrect, Password: required. Enter password: ********
    password=<your-password> password=$DB_PASSWORD password=changeme password=%s PASSWORD={{ secrets.DB }} password=xxxxxxxx
    connect(password=db_password) password=os.environ["PW"] password: process.env.DB_PASS, password = getpass() PWD=/srv/app
    "password": "must be at least 8 characters" POSTGRES_PASSWORD=postgres --password-stdin --password option
    Authorization: Bearer <your-token> or Bearer YOUR_API_TOKEN or Bearer authentication or Basic authentication
    token: expired, Unexpected token: punctuation, max_tokens=409600 pad_token=tokenizer.eos_token secret: tls-cert-2024
    ghp_${"x".repeat(36)} cbk_${"X".repeat(43)} sk-ant-api03-... ${["AKIA", "IOSFODNN7", "EXAMPLE"].join("")} sk-your-key-here
    postgres://user:password@localhost/db amqp://guest:guest@localhost https://user:$TOKEN@example.com ses://ACCESS_KEY:SECRET@default
    no container identified by '9f2c41d7be10', token=Token{a64f992 ActivityRecord}
    expected -----BEGIN PRIVATE KEY----- at the start of the file
    PublicKeyToken=b77a5c561934e089 npm_config_registry task-${noise(40)} --- PASS: TestLogin2
  `;
  it.each(lines.trim().split(/\n\s*/))("passes: %s", (line) => {
    expect(findSpans(line).map(({ start, end }) => line.slice(start, end))).toEqual([]);
  });
});

describe("any input", () => {
  it("gives spans that are in order and inside the text", () => {
    const part = fc.oneof(
      fc.string(),
      fc.constantFrom(...SECRETS.map(({ text }) => text), "/home/pq1", "\n", " ", "10.1.2.3"),
    );
    const check = (parts) => {
      const text = parts.join("");
      const edges = findSpans(text).flatMap(({ start, end }) => [start, end]);
      expect([0, ...edges, text.length]).toEqual([0, ...edges, text.length].sort((a, b) => a - b));
    };
    fc.assert(fc.property(fc.array(part), check), { seed: 1, numRuns: 300 });
  });

  it.each(["a", "a.", "a@", " ", "password=", "xoxb-", "eyJ", "://a:", "/home/", "curl ", "cookie: "])(
    "gets through a megabyte of %j to the secret at its end",
    async (unit) => {
      const findings = await scanValue([unit.repeat(1_000_000 / unit.length), token]);
      expect(findings).toContainEqual({ kind: "secret", rule: "GitHub token", pointer: "/1", line: 1 });
    },
  );
});
