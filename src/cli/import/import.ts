import { setTimeout as sleep } from "node:timers/promises";
import { SingleBar } from "cli-progress";
import { type Api, ApiRefusal, apiPath, request, withQuery } from "../../client/api.ts";
import type { Config } from "../../config.ts";
import { type ImportNote, type ImportResult, sortByPosition } from "../../model/import/import-result.ts";
import { LIMITS } from "../../model/limits.ts";
import { withApi } from "../connection/open.ts";
import { type ExitCode, plural, print, printJson, printToStderr } from "../output.ts";
import { ImportBatches } from "./batches.ts";
import { entriesOfFile, findFiles, type InputFile } from "./files.ts";

const BATCH_BYTES = 1024 * 1024;
/** A dry run forgets each request, so it sends as much as it can in one. */
const DRY_RUN_BATCH_BYTES = LIMITS.importRequestBytes - 4 * LIMITS.recordBytes;
const BUSY_WAITS = 40;
const BUSY_WAIT_MS = 2000;

interface Options {
  dryRun?: boolean;
  json?: boolean;
  summary?: string;
  force?: boolean;
  acceptFindings?: boolean;
}

/** A busy server has not looked at the batch, so it is sent again. */
async function sendBatch(api: Api, options: Options, body: string, after: Promise<void>): Promise<ImportResult> {
  const { dryRun: dry_run, acceptFindings: accept_findings, force, summary } = options;
  const path = withQuery(apiPath`import`, { dry_run, accept_findings, force, summary });
  // Two batches of a dry run are more than a node holds at once.
  if (dry_run) await after;
  for (let waits = 0; ; waits += 1) {
    try {
      const reply = await request(api, path, {
        method: "POST",
        headers: { "content-type": "application/x-ndjson" },
        body,
        after,
      });
      return (await reply.json()) as ImportResult;
    } catch (error) {
      const isBusy = error instanceof ApiRefusal && ["rate_limited", "overloaded"].includes(error.problem.code);
      if (!isBusy || waits === BUSY_WAITS) throw error;
      await sleep(BUSY_WAIT_MS);
    }
  }
}

async function importSources(api: Api, sources: InputFile[], options: Options): Promise<ImportResult> {
  const batches = new ImportBatches(
    (body, after) => sendBatch(api, options, body, after),
    options.dryRun ? DRY_RUN_BATCH_BYTES : BATCH_BYTES,
  );
  const total = sources.reduce((sum, { bytes }) => sum + bytes, 0);
  const bar = new SingleBar({
    format: total > 0 ? "{bar} {percentage}% | {records} read" : "{records} read",
    clearOnComplete: true,
  });
  let records = 0;
  bar.start(Math.max(total, 1), 0, { records });
  try {
    for (const source of sources) {
      for await (const entry of entriesOfFile(source, (bytes) => bar.increment(bytes, { records }))) {
        records += 1;
        await batches.add(source.file, entry);
      }
    }
    await batches.finish();
  } catch (error) {
    const landed = batches.report.created + batches.report.revised;
    if (landed > 0 && !options.dryRun)
      printToStderr(`Stopped after ${plural(landed, "record")}. Run the same import again to finish it.`);
    throw error;
  } finally {
    bar.stop();
  }
  return batches.report;
}

function describe({ created, revised, unchanged, events, rejected, warnings }: ImportResult, dryRun?: boolean): string {
  const line =
    (label: string) =>
    ({ file, line, id, code, detail }: ImportNote): string =>
      `${file}${line ? `:${line}` : ""}: ${label}${id ? ` ${id}` : ""}: ${detail} (${code})`;
  const totals = `${created} created, ${revised} revised, ${unchanged} unchanged, ${rejected.length} rejected`;
  return [
    ...warnings.map(line("warning")),
    ...rejected.map(line("rejected")),
    ...(rejected.some(({ code }) => code === "likely_secret")
      ? ["Replace each secret with a placeholder, or pass --accept-findings if it is none."]
      : []),
    `${totals}${events > 0 ? `; ${plural(events, "change")} of status or relations` : ""}${dryRun ? " (dry run: nothing was stored)" : ""}`,
  ].join("\n");
}

export async function importCommand(config: Config, paths: string[], options: Options): Promise<ExitCode> {
  const sources = (await Promise.all(paths.map(findFiles))).flat();
  const report = await withApi(config, (api) => importSources(api, sources, options));
  sortByPosition(
    report.rejected,
    sources.map(({ file }) => file),
  );
  if (options.json) printJson(report);
  else print(describe(report, options.dryRun));
  return report.rejected.length > 0 ? 1 : 0;
}
