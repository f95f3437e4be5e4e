import { expect, test } from "vitest";
import { fullProblem } from "../builders.ts";
import { casebook, scratchFile } from "../command.ts";
import { newStore } from "../stores.ts";
import { type Client, eventually, everyChange, openLedger } from "./ledger.ts";
import { startNode } from "./node.ts";

const PROBLEMS = 240;

/** About 4 MB, which the command sends in several batches. */
function importFile() {
  const records = Array.from({ length: PROBLEMS }, (_, index) => {
    const record = fullProblem(`kiln-${index}`);
    const error = `kiln: cone ${index} slumped early (KLN${7000 + index})`;
    const pack = { ...record.data.pack, exact_signature: [error] };
    return { ...record, data: { ...record.data, pack, symptom_signature: null, padding: "clay ".repeat(3000) } };
  });
  return scratchFile("kilns.ndjson", records.map((record) => `${JSON.stringify(record)}\n`).join(""));
}

/** All that a reader can tell of the store, but for the times at which it was written. */
async function contents(client: Client) {
  const changes = (await everyChange(client)).map(({ id, event, revision }) => [id, event, revision]);
  const samples = [];
  for (let index = 0; index < PROBLEMS; index += 17) {
    const record = (await client.get(`/problems/kiln-${index}.json`)).text.replace(/"\d{4}-[\d-]+T[\d:.]+Z"/g, "0");
    const found = await client.lookup(`kiln: cone ${index} slumped early (KLN${7000 + index})`);
    expect(found.matches[0]?.id).toBe(`kiln-${index}`);
    samples.push(record);
  }
  return { changes, samples, searched: (await client.json("/api/v1/search?q=slumped")).pagination.total };
}

export function testKilling(engine: "embedded" | "postgres") {
  test("kill -9 under concurrent writes loses and doubles none", async () => {
    const first = await startNode(await newStore(engine));
    const ledger = await openLedger(first, first.token);
    let node: Client & Pick<typeof first, "stop"> = first;
    for (const writes of [20, 7]) {
      const stop = ledger.keepWriting(node);
      await ledger.waitForMore(writes);
      await node.stop("SIGKILL");
      await stop();
      node = await first.command.serve();
    }
    await ledger.audit(node);
    await node.stop();
  });

  test("an import that was killed ends, when run again, as one that was not", async () => {
    const file = importFile();
    const open = async () => casebook({ ...(await newStore(engine)), CASEBOOK_PUBLIC_URL: "https://example.com" });
    const [whole, broken] = [await open(), await open()];
    await whole.ok(["import", file]);

    // On the embedded store the server does the command's writing, and on Postgres the command does.
    const node = await broken.serve();
    const importing = broken.launch(["import", file]);
    await eventually(async () => (await node.json("/api/v1/changes?limit=1")).changes.length).toBe(1);
    importing.child.kill("SIGKILL");
    await Promise.all([node.stop("SIGKILL"), importing.done]);

    const report = JSON.parse(await broken.ok(["import", file, "--json"]));
    expect(report).toMatchObject({ created: 2 * PROBLEMS - report.unchanged, revised: 0, rejected: [] });
    expect(report.unchanged).toBeGreaterThan(0);
    expect(report.created).toBeGreaterThan(0);
    const nodes = await Promise.all([broken.serve(), whole.serve()]);
    expect(await contents(nodes[0])).toEqual(await contents(nodes[1]));
  });
}
