import { open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { exportLines } from "../../formats/backup/export-file.ts";
import { Refusal } from "../../model/errors.ts";
import { newId } from "../../model/ids.ts";
import { withSnapshot } from "../../store/backup/dump.ts";
import type { Services } from "../services.ts";

function refuseForSpace({ code }: NodeJS.ErrnoException): never {
  throw new Refusal("no_temporary_space", `The export's temporary file cannot be written (${code}).`);
}

/**
 * The snapshot goes to a nameless temporary file first. A slow reader then holds no transaction open,
 * which on the embedded store would stop every other request.
 */
export async function exportStore(
  { store }: Services,
  publicOnly: boolean,
): Promise<{ bytes: number; stream: Readable }> {
  const path = join(tmpdir(), newId("casebook-export"));
  const file = await open(path, "wx+", 0o600).catch(refuseForSpace);
  try {
    // Windows too lets an open file be removed, though not its folder.
    await unlink(path);
    await withSnapshot(store.db, publicOnly, async ({ changeNumber, batches }) => {
      for await (const text of exportLines({ public: publicOnly, change_number: changeNumber }, batches))
        await file.appendFile(text).catch(refuseForSpace);
    });
    return { bytes: (await file.stat()).size, stream: file.createReadStream({ start: 0 }) };
  } catch (error) {
    await file.close();
    throw error;
  }
}
