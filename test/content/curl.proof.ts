import { createServer } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { expect } from "vitest";
import { listen, makeCertificates, serveTls } from "../support/content/loopback.ts";
import { prove } from "../support/content/prove.ts";

/** A plain HTTP server that is also a proxy to one port on loopback. */
function serveHttp(tunnelPort: number) {
  const server = createServer((_, response) => response.end("plain"));
  server.on("connect", (_, client) => {
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    // curl hangs up as it pleases, which is no failure.
    pipeline(client, connect(tunnelPort, "127.0.0.1"), client, () => {});
  });
  return listen(server);
}

prove("curl", ["curl --version | grep OpenSSL", "openssl version"], {
  "curl-60-local-issuer": async (p) => {
    await makeCertificates(p);
    const partial = await serveTls(p, ["leaf.pem"]);
    const complete = await serveTls(p, ["leaf.pem", "intermediate.pem"]);
    await p.provoke(`curl -sS https://localhost:${partial}`);
    await p.provoke(`curl -sS https://localhost:${complete}`);
    const sent = (port: number) => `openssl s_client -connect 127.0.0.1:${port} -showcerts 2>&1 | grep -c 'BEGIN CERT'`;
    expect(await p.ok(`${sent(partial)}; ${sent(complete)}`)).toBe("1\n2");

    expect(await p.fails(`curl -sS --cacert root.pem https://localhost:${partial}`)).toContain("local issuer");

    expect(await p.ok(`curl -sS --cacert root.pem https://localhost:${complete}`)).toBe("hello");
    await p.ok("cat intermediate.pem root.pem > bundle.pem");
    expect(await p.ok(`curl -sS --cacert bundle.pem https://localhost:${partial}`)).toBe("hello");
  },

  "curl-60-subject-name-mismatch": async (p) => {
    await makeCertificates(p);
    const port = await serveTls(p, ["leaf.pem", "intermediate.pem"]);
    const curl = "curl -sS --cacert root.pem";
    await p.provoke(`${curl} https://127.0.0.1:${port}`);
    const names = `openssl s_client -connect 127.0.0.1:${port} | openssl x509 -noout -ext subjectAltName`;
    expect(await p.ok(names)).toContain("DNS:localhost");

    expect(await p.fails(`${curl} -H 'Host: localhost' https://127.0.0.1:${port}`)).toContain("no alternative");

    expect(await p.ok(`${curl} --resolve localhost:${port}:127.0.0.1 https://localhost:${port}`)).toBe("hello");
  },

  "curl-35-wrong-version-number": async (p) => {
    await makeCertificates(p);
    const port = await serveTls(p, ["leaf.pem", "intermediate.pem"]);
    const address = `127.0.0.1:${await serveHttp(port)}`;
    const proxied = (scheme: string) =>
      `https_proxy=${scheme}://${address} curl -sS --cacert root.pem https://localhost:${port}`;
    await p.provoke(`curl -sS https://${address}/health`);
    await p.provoke(proxied("https"));
    expect(await p.fails(`${proxied("https")} -v`)).toContain("Uses proxy env variable");

    for (const option of ["--tlsv1.2 --tls-max 1.2", "--insecure"]) {
      expect(await p.fails(`curl -sS ${option} https://${address}/health`)).toContain("wrong version number");
    }

    expect(await p.ok(`curl -sS http://${address}/health`)).toBe("plain");
    expect(await p.ok(proxied("http"))).toBe("hello");
  },
});
