import { expect } from "vitest";
import { type Proof, prove } from "../support/content/prove.ts";
import { serveRegistry } from "../support/content/registry.ts";

function manifest(p: Proof, fields: object) {
  p.write({ "package.json": { name: "app", version: "1.0.0", ...fields } });
}

prove("npm", ["npm --version", "tar --version", "git --version"], {
  "npm-eresolve-peer-conflict": async (p) => {
    await serveRegistry(p, [
      { name: "host", version: "1.0.0" },
      { name: "host", version: "2.0.0" },
      { name: "plugin", version: "1.0.0", peerDependencies: { host: "^1.0.0" } },
      { name: "plugin", version: "2.0.0", peerDependencies: { host: "^2.0.0" } },
    ]);
    const conflict = { dependencies: { host: "^2.0.0", plugin: "^1.0.0" } };
    manifest(p, conflict);
    expect(await p.provoke("npm install")).toContain('peer host@"^1.0.0" from plugin@1.0.0');

    await p.ok("npm install --legacy-peer-deps");
    expect(await p.provoke("npm ci")).toContain("npm error code ERESOLVE");

    expect(await p.ok("npm view plugin@latest peerDependencies")).toContain("^2.0.0");
    await p.ok("npm install plugin@2; npm ci; npm ls");

    manifest(p, conflict);
    await p.ok("rm -r node_modules package-lock.json; npm install host@1; npm ci; npm ls");
  },

  "npm-ci-lock-out-of-sync": async (p) => {
    await serveRegistry(p, [{ name: "added", version: "1.0.0" }]);
    manifest(p, {});
    await p.ok("npm install");
    manifest(p, { dependencies: { added: "^1.0.0" } });
    expect(await p.provoke("npm ci")).toContain("Missing: added@1.0.0 from lock file");

    expect(await p.fails("mv package-lock.json ..; npm ci")).toContain("can only install with an existing");
    expect(await p.fails("mv ../package-lock.json .; npm ci --force")).toContain("are in sync");

    await p.ok("npm install --package-lock-only; npm ci; test -d node_modules/added");
  },

  "npm-ci-no-lockfile": async (p) => {
    await serveRegistry(p, [{ name: "added", version: "1.0.0" }]);
    manifest(p, { dependencies: { added: "^1.0.0" } });
    p.write({ ".npmrc": "package-lock=false" });
    await p.provoke("npm ci");
    expect(await p.ok("npm config get package-lock")).toBe("false");

    await p.ok("npm install");
    expect(await p.fails("npm ci")).toContain("can only install with an existing");

    p.write({ ".gitignore": "node_modules\npackage-lock.json\n" });
    const clone = "git add .; git commit -qm work; rm -rf ../ci; git clone -q . ../ci; cd ../ci; npm ci";
    await p.ok("rm .npmrc; npm install; git init -q");
    await p.provoke(clone);
    expect(await p.ok("git check-ignore -v package-lock.json")).toContain(".gitignore:2");

    p.write({ ".gitignore": "node_modules\n" });
    await p.ok(clone);
  },

  "npm-unsupported-workspace-protocol": async (p) => {
    manifest(p, { workspaces: ["packages/*"] });
    const web = (range: string) =>
      p.write({ "packages/web/package.json": { name: "web", version: "1.0.0", dependencies: { shared: range } } });
    p.write({ "packages/shared/package.json": { name: "shared", version: "1.0.0" } });
    web("workspace:*");
    await p.provoke("npm install");
    const search = `grep -rn '"workspace:' --include=package.json --exclude-dir=node_modules .`;
    expect(await p.ok(search)).toContain("packages/web/package.json");

    expect(await p.fails("npm install --force --legacy-peer-deps")).toContain("EUNSUPPORTEDPROTOCOL");

    web("^1.0.0");
    await p.ok("npm install");
    expect(await p.ok("readlink node_modules/shared")).toBe("../packages/shared");
  },

  "npm-exec-no-executable": async (p) => {
    await serveRegistry(p, [
      { name: "styles", version: "4.0.0" },
      { name: "styles-cli", version: "4.0.0", bin: { styles: "cli.js" } },
      { name: "toolkit", version: "1.0.0", bin: { "kit-build": "cli.js", "kit-watch": "watch.js" } },
    ]);
    manifest(p, { dependencies: { styles: "^4.0.0", toolkit: "^1.0.0" } });
    await p.ok("npm install");
    await p.provoke("npx styles init");
    await p.provoke("npx toolkit");
    expect(await p.ok("npm view styles bin")).toBe("");
    expect(await p.ok("npm view toolkit bin")).toContain("kit-watch");

    const reinstall = "rm -r node_modules package-lock.json; npm cache clean --force; npm install";
    expect(await p.fails(`${reinstall}; npx styles init`)).toContain("could not determine executable");

    expect(await p.ok("npx --package=toolkit kit-build")).toBe("toolkit ran");
    await p.ok("npm install --save-dev styles-cli");
    expect(await p.ok("npx styles init")).toBe("styles-cli ran");
  },
});
