import { join } from "node:path";
import { knownQueries } from "../corpus/queries.ts";
import { problemId } from "../corpus/records.ts";
import { wrk } from "../rig/client.ts";
import { figure, type Row } from "../rig/figures.ts";
import { casebook, run } from "../rig/processes.ts";
import type { Rig } from "../rig/rig.ts";
import { type Answer, ask, summary } from "./lookup.ts";
import { timePages } from "./pages.ts";

async function reading(url: string, count: number) {
  const rate = async (path: string, spread?: number) => (await wrk(url + path, 20_000, { seconds: 3, spread })).rate;
  const answers: Answer[] = [];
  for (const query of knownQueries(Math.min(count, 3000))) answers.push(await ask(url, query));
  const { ms, first } = summary(answers);
  const [slowest, pageMs] = Object.entries(await timePages(url, count)).reduce((a, b) => (a[1] > b[1] ? a : b));
  return {
    lookup: `${figure(ms)} ms, right first ${figure(first)}`,
    "hot JSON read": `${figure(await rate(`/problems/${problemId(0)}.json`))} a second`,
    "JSON reads over all records": `${figure(await rate("/problems/problem-NUMBER.json", count))} a second`,
    "slowest page": `${figure(pageMs)} ms (${slowest})`,
  };
}

async function figuresAt(rig: Rig, count: number): Promise<Row[]> {
  const store = { CASEBOOK_DATA_DIR: join(rig.folder, `embedded-${count}`) };
  // The first command makes the store, which is no part of an import.
  await casebook(store, "token", "list");
  const imported = await rig.importInto(store, "full", count);
  const { value, peakMb } = await rig.serving(store, (url) => reading(url, count));
  const figures = {
    import: `${figure(count / imported.seconds)} a second, in ${figure(imported.peakMb)} MB`,
    ...value,
    "server memory": `${figure(peakMb)} MB`,
    disk: `${figure(Number.parseInt((await run("du", ["-sm", store.CASEBOOK_DATA_DIR])).stdout, 10))} MB`,
  };
  return Object.entries(figures).map(([name, measured]) => ({
    what: `Embedded, ${figure(count)} records, ${name}`,
    measured,
  }));
}

export async function embeddedStore(rig: Rig) {
  return [...(await figuresAt(rig, rig.scaled(3000))), ...(await figuresAt(rig, rig.scaled(30_000)))];
}
