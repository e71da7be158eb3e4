import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { requireBlob } from "../ports/blobs.ts";
import type { Platform } from "../ports/platform.ts";
import { newId } from "../ports/records.ts";
import { type Job, jobFolder } from "../work/job.ts";
import { BACKUP_FORMAT, BACKUP_SUBJECTS, type BackupLine, PART_BYTES } from "./format.ts";
import { sectionOf } from "./sections.ts";

interface Place {
  subject: number;
  cursor?: string;
  records: number;
}

interface Cursor {
  /** Absent once the trailer has been made. */
  place?: Place;
  /** A page too large for one reply, and how much of it has been given. */
  spill?: { blob: string; offset: number };
}

async function nextPage(
  platform: Platform,
  { subject: index, cursor, records }: Place,
): Promise<[BackupLine[], Place?]> {
  const subject = BACKUP_SUBJECTS[index];
  if (!subject) return [[{ end: true, records }]];
  const page = await (await sectionOf(subject)).export(platform, cursor);
  const next = {
    subject: page.next === undefined ? index + 1 : index,
    cursor: page.next,
    records: records + page.records.length,
  };
  return [page.records.map((record) => ({ subject, record })), next];
}

/** Gives the bytes of a backup, in base64 parts. Gzip files may be joined, so each page is compressed on its own. */
export const exportJob: Job<object, string, Cursor> = {
  name: "backup.export",
  async step(_, platform, cursor, id) {
    let { place, spill }: Cursor = cursor ?? { place: { subject: 0, records: 0 } };
    let bytes: Buffer;
    if (spill) bytes = await requireBlob(platform.blobs, spill.blob);
    else {
      const [lines, next] = await nextPage(platform, place!);
      if (!cursor)
        lines.unshift({ vortal: "backup", format: BACKUP_FORMAT, at: new Date(platform.now()).toISOString() });
      bytes = await promisify(gzip)(lines.map((line) => `${JSON.stringify(line)}\n`).join(""), { level: 1 });
      place = next;
      spill = { blob: jobFolder(id) + newId(), offset: 0 };
      if (bytes.length > PART_BYTES) await platform.blobs.put(spill.blob, bytes);
    }
    const end = spill.offset + PART_BYTES;
    const rest = end < bytes.length ? { ...spill, offset: end } : undefined;
    return {
      results: [bytes.toString("base64", spill.offset, end)],
      next: place || rest ? { place, spill: rest } : undefined,
      progress: place && { done: place.records },
    };
  },
};
