import { hash } from "node:crypto";
import type { Entry } from "../../formats/entries.ts";
import { Refusal } from "../../model/errors.ts";
import { emptyImportResult, type ImportNote, type ImportResult } from "../../model/import/import-result.ts";
import { assertStorable, isObject, type JsonObject } from "../../model/json.ts";

interface Line {
  file: string;
  line: number;
  text: string;
}

/** Sends a stream of entries as NDJSON requests of bounded size, and adds their reports up with the files' own lines. */
export class ImportBatches {
  readonly report: ImportResult = emptyImportResult();
  private batch: Line[] = [];
  private size = 0;
  /** The last two requests. */
  private writing: Promise<void> = Promise.resolve();
  private waiting: Promise<void> = Promise.resolve();
  /** Solutions whose problem may be in a later batch. */
  private orphans: Line[] = [];
  private readonly earlier = new Map<string, string>();
  private current = new Map<string, string>();

  constructor(
    private readonly send: (ndjson: string, after: Promise<void>) => Promise<ImportResult>,
    private readonly batchBytes: number,
  ) {}

  async add(file: string, entry: Entry): Promise<void> {
    const { line } = entry;
    try {
      if ("refusal" in entry) throw entry.refusal;
      await this.push({ file, line, text: this.encode(entry.value) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.report.rejected.push({
        file,
        line,
        id: "id" in entry ? entry.id : null,
        code: error.code,
        detail: error.message,
      });
    }
  }

  async finish(): Promise<void> {
    await this.drain(true);
    for (const orphan of this.orphans.splice(0)) await this.push(orphan, false);
    await this.drain(false);
  }

  private async drain(mayRetry: boolean): Promise<void> {
    await this.flush(mayRetry);
    await this.writing;
    await this.waiting;
  }

  private encode(value: unknown): string {
    if (!isObject(value)) throw new Refusal("invalid_input", "A record must be an object with id, kind and title.");
    // Checked here too, since writing it out again would fail on deep nesting and turn 1e999 into null.
    assertStorable(value);
    const text = JSON.stringify(value);
    this.assertNoRepeat(value, text);
    return text;
  }

  /** Two versions of one record would replace each other at every import. The server sees only one batch. */
  private assertNoRepeat({ id, revision }: JsonObject, text: string): void {
    if (typeof id !== "string") return;
    const short = (value: string): string => hash("sha1", value, "base64").slice(0, 12);
    const [name, content] = [short(`${id} ${revision}`), short(text)];
    if ((this.earlier.get(name) ?? content) !== content) {
      throw new Refusal("duplicate_id", "An earlier record of this import has the same id and different content.");
    }
    if (!this.current.has(name)) this.current.set(name, content);
  }

  private async push(line: Line, mayRetry = true): Promise<void> {
    this.batch.push(line);
    this.size += Buffer.byteLength(line.text);
    if (this.size >= this.batchBytes) await this.flush(mayRetry);
  }

  /** One request is being written while the next is checked. They commit in the order of the files. */
  private async flush(mayRetry: boolean): Promise<void> {
    const { batch } = this;
    for (const [name, content] of this.current) this.earlier.set(name, content);
    [this.batch, this.size, this.current] = [[], 0, new Map()];
    await this.writing;
    if (batch.length === 0) return;
    this.writing = this.waiting;
    this.waiting = this.send(batch.map(({ text }) => `${text}\n`).join(""), this.writing).then((report) =>
      this.absorb(batch, report, mayRetry),
    );
    // It is awaited later. Until then, a failure must not count as unhandled.
    this.waiting.catch(() => undefined);
  }

  private absorb(batch: Line[], report: ImportResult, mayRetry: boolean): void {
    const located = (note: ImportNote): ImportNote => ({
      ...note,
      file: batch[note.line - 1]?.file ?? note.file,
      line: batch[note.line - 1]?.line ?? 0,
    });
    for (const key of ["created", "revised", "unchanged", "events"] as const) this.report[key] += report[key];
    for (const warning of report.warnings) this.report.warnings.push(located(warning));
    for (const note of report.rejected) {
      const line = batch[note.line - 1];
      if (line && mayRetry && note.code === "unknown_problem") this.orphans.push(line);
      else this.report.rejected.push(located(note));
    }
  }
}
