import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { vi } from "vitest";
import { noise } from "./privacy-samples.ts";
import { onCleanup } from "./stores.ts";

/** A receiver on loopback. It answers with each of `answers` in turn, a status or "hang", and then with 204. */
export async function startReceiver() {
  const secret = `whsec_${Buffer.from(noise(32)).toString("base64")}`;
  const received = [];
  const answers = [];
  const server = createServer(async (request, response) => {
    const body = new Webhook(secret).verify(await text(request), request.headers);
    received.push({ id: request.headers["webhook-id"], path: request.url, ...body });
    const answer = answers.shift() ?? 204;
    if (answer !== "hang") response.writeHead(answer, { location: "/elsewhere" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onCleanup(() => {
    server.closeAllConnections();
    server.close();
  });
  const url = `http://127.0.0.1:${server.address().port}/hooks/channel-key`;
  return {
    answers,
    received,
    settings: { CASEBOOK_WEBHOOK_URL: url, CASEBOOK_WEBHOOK_SECRET: secret },
    /** Waits for this many events, and takes all that have come. */
    async take(count: number) {
      await vi.waitUntil(() => received.length >= count, { timeout: 25_000 });
      return received.splice(0);
    },
  };
}
