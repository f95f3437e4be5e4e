import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { listen } from "./loopback.ts";
import type { Sandbox } from "./sandbox.ts";

type Manifest = { name: string; version: string } & Record<string, unknown>;

/** Points npm at a registry on loopback that holds these packages. A name's last version is its latest. */
export async function serveRegistry(box: Sandbox, manifests: Manifest[]) {
  const files = new Map<string, Buffer | string>();
  const server = createServer((request, response) => {
    const file = files.get(request.url ?? "");
    response.writeHead(file ? 200 : 404).end(file);
  });
  const origin = `http://127.0.0.1:${await listen(server)}`;
  const versions: Record<string, Record<string, object>> = {};

  for (const manifest of manifests) {
    const { name, version } = manifest;
    const tarball = `/${name}/-/${name}-${version}.tgz`;
    box.write({
      "../package/package.json": manifest,
      "../package/cli.js": `#!/usr/bin/env node\nconsole.log("${name} ran");`,
    });
    await box.ok("cd ..; tar -czf package.tgz package");
    files.set(tarball, readFileSync(join(box.root, "package.tgz")));
    versions[name] = { ...versions[name], [version]: { ...manifest, dist: { tarball: origin + tarball } } };
    files.set(`/${name}`, JSON.stringify({ name, "dist-tags": { latest: version }, versions: versions[name] }));
  }
  Object.assign(box.env, { npm_config_registry: origin, npm_config_offline: "false" });
}
