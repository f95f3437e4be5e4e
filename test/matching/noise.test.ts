import { describe, expect, it } from "vitest";
import { readLookupSet } from "../support/lookup-set.ts";
import { indexOf, lookUp, matchesOf } from "../support/memory-index.ts";

const ERROR = "LedgerError: cannot replay journal 'orders' because the checkpoint is newer than the snapshot";
const SEEN = ERROR.replace("orders", "refunds");
const index = indexOf({
  replay: ERROR,
  lease: "fatal: lease on /var/lock/mill.pid expired after 30 seconds",
  japanese: "エラー: 設定ファイル「app.toml」を読み込めませんでした。アクセスが拒否されました",
  russian: "Ошибка: не удалось открыть журнал транзакций, файл повреждён",
  kiln: "KilnOverheatedException",
  twoLines: "BUILD STOPPED\nThe glaze recipe names a pigment that the pantry lacks",
});
const json = (value) => JSON.stringify(value);
const asciiOnly = (text) => text.replace(/[^ -~]/g, (character) => `\\u${character.charCodeAt(0).toString(16)}`);

describe("an error is found through noise", () => {
  it.each([
    ["a timestamp and a logger's name", `2031-05-06 07:08:09,123 ERROR [pool-2] c.a.Ledger - ${SEEN}`, 1],
    ["a container's prefix", `web-1  | ready\nweb-1  | ${SEEN}`, 2],
    ["colours", `\x1b[1;31m${SEEN.replace("journal", "\x1b[0mjournal")}\x1b[m`, 1],
    ["colours that lost their escape character", `[31m${SEEN}[0m`, 1],
    ["CRLF and blank lines", `starting\r\n\r\n${SEEN}\r\n`, 3],
    ["a progress bar", `one\n10%\r55%\r${SEEN}`, 2],
    ["a byte order mark and hard spaces", `\uFEFF${SEEN.replaceAll(" ", "\u00A0")}`, 1],
    ["wrapping between words", SEEN.replace(/(.{1,28})(?: |$)/g, "│ $1\n"), 1],
    ["wrapping inside words", SEEN.replace(/.{22}/g, "$&\n"), 1],
    ["stack frames", `${SEEN}\n    at replay (/srv/ledger.js:4:2)\n    at async main (/srv/run.js:9:1)`, 1],
    ["a JSON log line", `{}\n${json({ level: 50, msg: `${SEEN.replaceAll("'", '"')}\n\tat a.B.c(B.java:1)` })}`, 2],
    ["JSON inside JSON", json({ log: `${json({ text: SEEN })}\n`, stream: "stderr" }), 1],
    ["colours escaped in JSON", json({ message: `\x1b[31m${SEEN}\x1b[0m` }), 1],
    ["logfmt", `level=error msg=${json(SEEN)} region=north`, 1],
    ["a Python repr", `retrying after RuntimeError(${json(`${SEEN}\n`)})`, 1],
    ["Python bytes", `stderr=b${json(`starting\n${SEEN}\n`)}`, 1],
    ["a cut inside a word", SEEN.slice(0, SEEN.indexOf("newer") + 3), 1],
    ["a cut with an ellipsis", `${SEEN.slice(0, SEEN.indexOf(" is newer"))}…`, 1],
  ])("%s", async (_name, text, line) => {
    const [found] = await lookUp(text, index);
    expect(found).toMatchObject({ problemId: "replay", verdict: "match", signature: ERROR, line });
    expect(found.excerpt).toContain("LedgerError");
    expect(found.excerpt).not.toMatch(/\p{Cc}|\[\d+m/u);
  });

  it.each([
    ["lease", "fatal: lease on C:\\run\\other.pid expired after 1 second"],
    ["japanese", "12:00:01 エラー: 設定ファイル「db.yml」を読み込めませんでした。アクセスが拒否されました"],
    ["japanese", asciiOnly(json({ msg: "エラー: 設定ファイル「a」を読み込めませんでした。アクセスが拒否されました" }))],
    ["russian", "[db] Ошибка: не удалось открыть журнал транзакций, файл повреждён (3)"],
    ["kiln", 'Exception in thread "main" org.pots.KilnOverheatedException: 1400 degrees in chamber two'],
    ["kiln", "org.pots.KilnOverhea\ntedException"],
    ["twoLines", "12:01 BUILD STOPPED\n\n12:01 The glaze recipe names a pigment that the pantry lacks"],
  ])("%s with other values, in any script: %s", async (id, text) => {
    expect(await matchesOf(text, index)).toEqual([id]);
  });

  it("gives each of several errors with its own line", async () => {
    const found = await lookUp(`fatal: lease on /a/b expired after 9 seconds\nretrying\n${SEEN}`, index);
    expect(found.map(({ problemId, verdict, line }) => [problemId, verdict, line]).sort()).toEqual([
      ["lease", "match", 1],
      ["replay", "match", 3],
    ]);
  });

  it("puts the root cause of a chain first", async () => {
    const chain = (outer, inner) => `${outer}\n\tat a.B.c(B.java:1)\nCaused by: ${inner}\n\t... 4 more`;
    const lease = "fatal: lease on /a/b expired after 9 seconds";
    expect(await matchesOf(chain(SEEN, lease), index)).toEqual(["lease", "replay"]);
    expect(await matchesOf(chain(lease, SEEN), index)).toEqual(["replay", "lease"]);
  });
});

describe("output captured from real tools", () => {
  const set = readLookupSet("test/fixtures/lookup");
  it.each(set.queries)("$tool: $expect", async ({ text, expect: ids }) => {
    expect(await matchesOf(text, set.index)).toEqual(ids);
  });
});
