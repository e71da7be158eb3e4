import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { createGunzip } from "node:zlib";
import { BACKUP_FORMAT, type BackupLine, type BackupSubject } from "../shared/backup/format.ts";
import { Refusal, reasonOf } from "../shared/text/refusal.ts";
import { unreadable } from "./files.ts";

const BATCH_BYTES = 8 * 1024 * 1024;
const BATCH_RECORDS = 20_000;

async function* linesOf(path: string): AsyncGenerator<[BackupLine, bytes: number]> {
  const plain = createGunzip({ chunkSize: 1 << 20 });
  createReadStream(path)
    .on("error", (error) => plain.destroy(unreadable(path, error)))
    .pipe(plain);
  try {
    for await (const line of createInterface({ input: plain })) yield [JSON.parse(line), line.length];
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`${path} is damaged, or is not a file that vortal export wrote: ${reasonOf(error)}.`);
  }
}

/** Reads a backup to its end, so that a damaged one is refused before anything is changed. */
export async function checkBackup(path: string): Promise<number> {
  let lines = 0;
  let last: BackupLine | undefined;
  for await ([last] of linesOf(path)) {
    if (lines++ > 0) continue;
    if (!("vortal" in Object(last))) throw new Refusal(`${path} is not a file that vortal export wrote.`);
    if ("format" in last && last.format > BACKUP_FORMAT) {
      throw new Refusal(
        `${path} has format ${last.format}, and this release reads up to ${BACKUP_FORMAT}. Upgrade Vortal.`,
      );
    }
  }
  if (!last || !("end" in last) || last.records !== lines - 2)
    throw new Refusal(`${path} is incomplete. Export it again.`);
  return last.records;
}

/** A backup's records, in runs of one subject. */
export async function* backupBatches(path: string): AsyncGenerator<{ subject: BackupSubject; records: unknown[] }> {
  let batch: { subject: BackupSubject; records: unknown[] } | undefined;
  let bytes = 0;
  for await (const [line, size] of linesOf(path)) {
    if (!("subject" in line)) continue;
    if (batch?.subject !== line.subject || bytes + size > BATCH_BYTES || batch.records.length === BATCH_RECORDS) {
      if (batch) yield batch;
      batch = { subject: line.subject, records: [] };
      bytes = 0;
    }
    batch.records.push(line.record);
    bytes += size;
  }
  if (batch) yield batch;
}
