import assert from "node:assert/strict";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { run } from "./processes.ts";

/** The body of a successful reply. It uses node:http, since fetch would add its own time to what is measured. */
export function call(url: string, body?: string, headers: Record<string, string> = {}) {
  return new Promise<string>((resolve, reject) => {
    const options = { method: body === undefined ? "GET" : "POST", headers };
    const sent = request(url, options, async (reply) => {
      const answer = await text(reply);
      if (Number(reply.statusCode) < 300) resolve(answer);
      else reject(new Error(`${url} answered ${reply.statusCode}: ${answer.slice(0, 300)}`));
    });
    sent.on("error", reject).end(body);
  });
}

export async function lookUp(url: string, pasted: string) {
  const reply = await call(`${url}/api/v1/lookup`, pasted, { "content-type": "text/plain" });
  return JSON.parse(reply) as { verdict: string; matches: { id: string }[] };
}

/** The share of reads that the reply cache has answered since the server started. */
export async function cacheHitShare(url: string) {
  const metrics = await call(`${url}/metrics`);
  const reads = (result: string) =>
    Number(new RegExp(`cache_reads_total{result="${result}"} (\\d+)`).exec(metrics)?.[1]);
  return reads("hit") / (reads("hit") + reads("miss"));
}

const SCRIPT = fileURLToPath(new URL("wrk.lua", import.meta.url));

export interface Load {
  seconds: number;
  /** With it, `NUMBER` in the address takes each value below this one in turn. */
  spread?: number;
  connections?: number;
}

/** Fails unless every request succeeded and the replies were no smaller than `leastBytes` on average. */
export async function wrk(url: string, leastBytes: number, { seconds, spread = 0, connections = 32 }: Load) {
  const options = ["-t1", `-c${connections}`, `-d${seconds}s`, "--timeout", "10s", "-s", SCRIPT];
  const { stdout } = await run("wrk", [...options, url, "--", String(spread)]);
  const { requests, bytes, errors, microseconds, p99 } = JSON.parse(stdout.trim().split("\n").at(-1) ?? "");
  assert.equal(errors, 0, `requests to ${url} failed`);
  assert.ok(bytes / requests >= leastBytes, `the replies of ${url} were too short`);
  return { rate: (requests / microseconds) * 1e6, p99Ms: p99 / 1000 };
}
