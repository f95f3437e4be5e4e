import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { build } from "esbuild";

const { resolve } = createRequire(import.meta.url);

// `npx casebook` in a checkout runs the prepare script every time, and must not rebuild under a running server.
if (process.env.npm_command === "exec" && existsSync("dist/main.js")) process.exit(0);

rmSync("dist", { recursive: true, force: true });

// Packages stay outside the bundle: PGlite finds its WebAssembly relative to itself.
await build({
  entryPoints: ["src/main.ts"],
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  packages: "external",
  logLevel: "warning",
});
chmodSync("dist/main.js", 0o755);

// A bundle of its own, with no import at all.
await build({ entryPoints: ["src/client/index.ts"], outfile: "dist/client.js", bundle: true, format: "esm" });
const tsc = join(dirname(resolve("typescript/package.json")), "bin/tsc");
execFileSync(process.execPath, [tsc, "--project", "tsconfig.client.json"], { stdio: "inherit" });

cpSync("src/pages/assets", "dist/assets", { recursive: true });
for (const name of ["swagger-ui.css", "swagger-ui-bundle.js", "swagger-ui-bundle.js.LICENSE.txt", "LICENSE"]) {
  cpSync(resolve(`swagger-ui-dist/${name}`), `dist/vendor/${name}`);
}
