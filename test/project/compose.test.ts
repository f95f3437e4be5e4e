import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { readConfig, Settings } from "../../src/config.ts";
import { packageFile } from "../../src/package-files.ts";

interface Service {
  build?: unknown;
  environment?: Record<string, string>;
}

const read = (path: string) => readFileSync(packageFile(path), "utf8");
const compose = read("docker-compose.yml");
const services: Record<string, Service> = parse(compose, { merge: true }).services;
const nodes = Object.entries(services).filter(([, { build }]) => build === ".");

test.each(nodes)("%s gets settings that Casebook knows and accepts", (_name, { environment = {} }) => {
  const own = Object.entries(environment).filter(([name]) => !["PGPASSWORD", "NODE_OPTIONS"].includes(name));
  expect(Object.keys(Settings.shape)).toEqual(expect.arrayContaining(own.map(([name]) => name)));
  const config = readConfig(
    Object.fromEntries(own.map(([name, text]) => [name, text.replace(/^\$\{\w+:-(.*)\}$/, "$1")])),
  );
  expect(config.publicUrl).toMatch(/^http:\/\/localhost/);
  expect(services).toHaveProperty(new URL(config.databaseUrl ?? "").hostname);
});

test.each(nodes)("%s is passed every setting of a server", (_name, { environment = {} }) => {
  const forCommands = ["CASEBOOK_DATA_DIR", "CASEBOOK_URL", "CASEBOOK_TOKEN", "NO_COLOR"];
  expect(Object.keys(Settings.shape).filter((name) => !(name in environment))).toEqual(forCommands);
});

test("the files of deploy/ and the compose file name each other rightly", () => {
  const mounted = compose.match(/(?<=\/etc\/casebook\/)[\w.]+/g) ?? [];
  expect(mounted).toContain("nginx.conf");
  expect(mounted.filter((name) => !existsSync(packageFile(`deploy/${name}`)))).toEqual([]);
  const hosts = (read("deploy/nginx.conf") + read("deploy/pgbouncer.ini")).match(
    /(?<=server )[\w-]+(?=:)|(?<=host=)\S+/g,
  );
  expect(hosts).toHaveLength(3);
  expect(Object.keys(services)).toEqual(expect.arrayContaining(hosts ?? []));
});

test("the image holds every file of the package", () => {
  for (const path of JSON.parse(read("package.json")).files) expect(read("Dockerfile")).toContain(`/app/${path} `);
});
