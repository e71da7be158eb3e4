import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import type { Platform } from "../ports/platform.ts";
import { decode, newId } from "../ports/records.ts";
import { Refusal, reasonOf } from "../text/refusal.ts";
import type { Job } from "../work/job.ts";
import type { BackupSubject } from "./format.ts";
import { sectionOf } from "./sections.ts";

export const UPLOADS = "uploads/";
const MAX_RECORDS_BYTES = 128 * 1024 * 1024;

/** One record may be larger than a request, so records arrive gzipped and in parts. */
export async function storePart({ blobs }: Platform, bytes: Uint8Array): Promise<string> {
  const id = newId();
  await blobs.put(UPLOADS + id, bytes);
  return id;
}

async function readRecords({ blobs }: Platform, parts: string[]): Promise<unknown[]> {
  const stored = await Promise.all(parts.map((id) => blobs.get(UPLOADS + id)));
  if (!stored.every((part) => part !== undefined))
    throw new Refusal("A part was never uploaded, or has expired. Restore again.");
  try {
    return [
      ...decode<unknown[]>(await promisify(gunzip)(Buffer.concat(stored), { maxOutputLength: MAX_RECORDS_BYTES })),
    ];
  } catch (error) {
    throw new Refusal(`The parts are not a gzipped JSON list of under 128 MB: ${reasonOf(error)}`);
  }
}

/** Gives what the user should be told, such as which watches need their secrets again. */
export const restoreJob: Job<{ subject: BackupSubject; parts: string[] }, string, "tidy"> = {
  name: "backup.restore",
  async step({ subject, parts }, platform, cursor) {
    if (cursor === "tidy") {
      await platform.blobs.delete(parts.map((id) => UPLOADS + id));
      return { results: [] };
    }
    return {
      results: await (await sectionOf(subject)).restore(platform, await readRecords(platform, parts)),
      next: "tidy",
    };
  },
};
