import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { atMost, figure } from "../rig/figures.ts";
import { casebook } from "../rig/processes.ts";
import type { Rig } from "../rig/rig.ts";

const CONTENTS = `
  select count(*), sum(hashtext(body || data::text)), (select count(*) from signature_keys) from revisions`;

async function roundTrip(rig: Rig, count: number) {
  const imported = await rig.lastFill("full", count);
  const store = await rig.filled("full", count);
  const file = join(rig.folder, "export.ndjson");
  const exported = await casebook(store, "export", "--out", file);
  const copy = await rig.emptyDatabase("restored");
  const restored = await casebook(copy, "restore", file);
  assert.equal(await rig.psql(copy, CONTENTS), await rig.psql(store, CONTENTS));
  await rig.emptyDatabase("restored");
  rmSync(file);
  return { import: imported, export: exported, restore: restored };
}

export async function peakMemory(rig: Rig) {
  const [few, many] = [rig.scaled(3000), rig.scaled(30_000)];
  const [small, large] = [await roundTrip(rig, few), await roundTrip(rig, many)];
  return (["import", "export", "restore"] as const).map((command) => {
    const [{ peakMb: before }, { peakMb, seconds }] = [small[command], large[command]];
    const what = `Peak memory of ${command}, ${figure(many)} records against ${figure(few)}`;
    return atMost(
      what,
      `${figure(peakMb)} against ${figure(before)} MB, in ${figure(seconds)} s`,
      peakMb / before,
      1.3,
    );
  });
}
