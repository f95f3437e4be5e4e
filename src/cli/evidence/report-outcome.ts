import type { Config } from "../../config.ts";
import type { Result } from "../../model/evidence/evidence.ts";
import { describeEvidence } from "../../render/evidence-words.ts";
import { writeOnce } from "../call.ts";
import { type ExitCode, print, printJson } from "../output.ts";

interface Options {
  revision: number;
  result: Result;
  product?: string;
  productVersion?: string;
  os?: string;
  note?: string;
  key?: string;
  json?: boolean;
}

export async function reportCommand(config: Config, solutionId: string, options: Options): Promise<ExitCode> {
  const { revision, result, product, productVersion: version, os, note } = options;
  const body = { revision, result, environment: { product, version, os }, note };
  const outcome = await writeOnce(config, (client, once) => client.reportOutcome(solutionId, body, once), options.key);
  const apart = outcome.verified ? "" : " Your operator is unverified, so this is counted apart.";
  if (options.json) printJson(outcome);
  else print(`Recorded ${outcome.id} on revision ${revision}. ${describeEvidence(outcome.support)}.${apart}`);
  return 0;
}
