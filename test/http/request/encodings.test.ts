import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { fullProblem, KILN_ERROR, problem } from "../../support/builders.ts";
import { expectRefusal } from "../../support/scene.ts";
import { startServer } from "../../support/server.ts";

const server = await startServer();
await server.import(fullProblem("kiln"));

const LOG = `Brennvorgang läuft\r\n${KILN_ERROR}\r\n`;
const utf16 = (text: string) => Buffer.from(text, "utf16le");
const lookup = (body, headers = {}) =>
  server.post("/api/v1/lookup", body, { headers: { "content-type": "text/plain", ...headers } });
const JSON_TYPE = { "content-type": "application/json" };

test.each([
  ["UTF-16 with its mark", utf16(`\ufeff${LOG}`), {}],
  ["UTF-16 without one", utf16(LOG), {}],
  ["big-endian UTF-16", utf16(`\ufeff${LOG}`).swap16(), {}],
  ["UTF-16 that only its charset tells", utf16(`焼成${LOG}`), { "content-type": 'text/plain; charset="UTF-16LE"' }],
  ["JSON in UTF-16", utf16(`\ufeff${JSON.stringify({ text: LOG })}`), JSON_TYPE],
  ["UTF-16 that the sender read as UTF-8", JSON.stringify({ text: utf16(`\ufeff${LOG}`).toString() }), JSON_TYPE],
  ["gzip", gzipSync(LOG), { "content-encoding": "GZIP" }],
  ["deflate", deflateSync(LOG), { "content-encoding": "deflate" }],
  ["brotli", brotliCompressSync(JSON.stringify({ text: LOG })), { ...JSON_TYPE, "content-encoding": "br" }],
  ["a .gz file of UTF-16, sent as it is", gzipSync(utf16(`\ufeff${LOG}`)), {}],
])("a log in %s gets the answer of the plain one", async (_name, body, headers) => {
  const plain = (await lookup(LOG)).body;
  expect(plain.verdict).toBe("match");
  expect((await lookup(body, headers)).body).toEqual(plain);
});

test.each([
  ["zstd", LOG, { "content-encoding": "zstd" }, 415, "unsupported_media_type"],
  ["Zstandard", Buffer.from("28b52ffd00000000", "hex"), {}, 415, "unsupported_media_type"],
  ["UTF-32", Buffer.from("fffe00006b000000", "hex"), {}, 415, "unsupported_media_type"],
  ["gzip", gzipSync(LOG).subarray(0, 30), {}, 400, "invalid_encoding"],
  ["1 MB", gzipSync(Buffer.alloc(20 * 1024 * 1024, "a")), { "content-encoding": "gzip" }, 413, "too_large"],
])("a body that cannot be read is refused, and the refusal names %s", async (name, body, headers, status, code) => {
  const reply = await lookup(body, headers);
  expectRefusal(reply, status, code);
  expect(reply.body.detail).toContain(name);
});

test("a write may be gzipped too", async () => {
  const options = { token: await server.token("Ada", "editor"), headers: { "content-encoding": "gzip" } };
  const reply = await server.post("/api/v1/import", gzipSync(JSON.stringify(problem())), options);
  expect(reply.body).toMatchObject({ created: 1, rejected: [] });
});
