import type { Caller, WriteResponse } from "../../actions/write/commit-write.ts";
import { type ErrorCode, type ProblemDetails, Refusal } from "../../model/errors.ts";
import { digest } from "../../model/json.ts";
import { describeBytes, LIMITS } from "../../model/limits.ts";
import type { Ctx } from "../context.ts";
import { assertFewFields, mediaType, readBytes, unsupported } from "../request/input.ts";
import { FindingChoices } from "./findings.ts";

const URL_ENCODED = "application/x-www-form-urlencoded";
const MULTIPART = "multipart/form-data";
const OTHER_FIELDS = 64 * 1024;

export interface Form {
  fields: Record<string, string | undefined>;
  files: { name: string; bytes: Uint8Array }[];
  /** Each write of this form asks here. Show what it asked with `<Findings findings={form.findings.shown()} />`. */
  findings: FindingChoices;
}

export interface FormSize {
  bytes: number;
  /** The limit as the editor knows it, before the browser encoded the form. */
  stated: number;
  takesFiles?: boolean;
}

/** A browser encodes a line break as the six bytes of %0D%0A. */
export const ONE_RECORD: FormSize = { bytes: 6 * LIMITS.recordBytes + OTHER_FIELDS, stated: LIMITS.recordBytes };

export const SMALL_FORM: FormSize = { bytes: 64 * 1024, stated: 64 * 1024 };

async function parse(c: Ctx, bytes: Buffer): Promise<FormData> {
  const headers = { "content-type": c.req.header("content-type") ?? "" };
  try {
    return await new Response(bytes, { headers }).formData();
  } catch {
    throw new Refusal("invalid_input", "The form arrived broken. Go back and send it again.");
  }
}

export async function readForm(c: Ctx, { bytes, stated, takesFiles }: FormSize): Promise<Form> {
  const types = takesFiles ? [URL_ENCODED, MULTIPART] : [URL_ENCODED];
  if (!types.includes(mediaType(c))) throw unsupported(...types);
  const body = await readBytes(c, bytes, `the limit of ${describeBytes(stated)}`);
  if (mediaType(c) === URL_ENCODED) assertFewFields(body.toString("latin1"));
  const fields: Form["fields"] = {};
  const form: Form = { fields, files: [], findings: new FindingChoices(fields) };
  for (const [name, value] of await parse(c, body)) {
    // A browser sends each line break as CRLF, and a file input that was left alone as a file with no name.
    if (typeof value === "string") form.fields[name] = value.replaceAll("\r\n", "\n");
    else if (value.name) form.files.push({ name: value.name, bytes: new Uint8Array(await value.arrayBuffer()) });
  }
  return form;
}

/** What a field of one line holds, or undefined when it was left blank. */
export function fieldValue({ fields }: Form, name: string): string | undefined {
  return fields[name]?.trim() || undefined;
}

/** For a preview, which needs no receipt. */
export function dryRunCaller(c: Ctx, { findings }: Form): Caller {
  return { actor: c.var.actor, requestId: c.var.requestId, acceptFindings: findings.accepts };
}

/**
 * Each page gives its forms a random `once`. The same form sent twice has the same key, and writes once.
 * One that was changed after going back has another.
 */
export function writingCaller(c: Ctx, form: Form): Caller {
  return { ...dryRunCaller(c, form), key: `desk-${digest([c.req.path, form.fields])}` };
}

/** The reply of a write. A refusal that was replayed is thrown, as it was the first time. */
export async function replyOf<Reply>(write: Promise<WriteResponse<Reply>>): Promise<Reply> {
  const { status, reply } = await write;
  if (status < 400) return reply;
  const { code, detail, errors } = reply as ProblemDetails;
  throw new Refusal(code as ErrorCode, detail, errors);
}
