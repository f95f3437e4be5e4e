import { expect, it } from "vitest";
import { idFromTitle } from "../../src/model/ids.ts";

it.each([
  ["Échec du démarrage", "echec-du-demarrage"],
  ["Größe stimmt nicht, błąd", "grosse-stimmt-nicht-blad"],
  ["Can't start", "cant-start"],
  ["启动失败", "record"],
  ["long ".repeat(20), "long-".repeat(12).slice(0, -1)],
  ["x".repeat(90), "x".repeat(60)],
])("makes a readable id of %j", (title, words) => {
  expect(idFromTitle(title)).toMatch(new RegExp(`^${words}-[\\da-f]{8}$`));
});
