import postgres from "postgres";
import { expect, test } from "vitest";
import { problem } from "../../support/builders.ts";
import { startServer } from "../../support/server.ts";
import { newStore } from "../../support/stores.ts";

test("letter case is ignored in every alphabet, also where the database's locale knows only ASCII", async () => {
  const store = await newStore();
  const name = new URL(store.DATABASE_URL).pathname.slice(1);
  const admin = postgres(process.env.TEST_DATABASE_URL, { max: 1 });
  await admin`drop database ${admin(name)}`;
  await admin`create database ${admin(name)} template template0 encoding 'UTF8' locale 'C'`;
  await admin.end();
  const server = await startServer({}, store);
  await server.import(problem({ id: "both", title: "Échec du montage", body: "Ошибка чтения" }));
  for (const mode of ["ranked", "keyword", "exact", "substring"])
    for (const q of ["éCHEC", "оШИБКА"]) {
      const { results } = await server.json(`/api/v1/search?${new URLSearchParams({ q, mode })}`);
      expect(results, `${mode} ${q}`).toMatchObject([{ id: "both" }]);
    }
});
