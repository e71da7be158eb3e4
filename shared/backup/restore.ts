import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import type { Platform } from "../ports/platform.ts";
import { decode } from "../ports/records.ts";
import { Refusal, reasonOf } from "../text/refusal.ts";
import type { Job } from "../work/job.ts";
import { deleteParts, joinParts } from "../work/uploads.ts";
import type { BackupSubject } from "./format.ts";
import { sectionOf } from "./sections.ts";

const MAX_RECORDS_BYTES = 128 * 1024 * 1024;

/** One record may be larger than a request, so records arrive gzipped and in parts. */
async function readRecords(platform: Platform, parts: string[]): Promise<unknown[]> {
  const zipped = await joinParts(platform, parts);
  try {
    return [...decode<unknown[]>(await promisify(gunzip)(zipped, { maxOutputLength: MAX_RECORDS_BYTES }))];
  } catch (error) {
    throw new Refusal(`The parts are not a gzipped JSON list of under 128 MB: ${reasonOf(error)}`);
  }
}

/** Gives what the user should be told, such as which watches need their secrets again. */
export const restoreJob: Job<{ subject: BackupSubject; parts: string[] }, string, "tidy"> = {
  name: "backup.restore",
  async step({ subject, parts }, platform, cursor) {
    if (cursor === "tidy") {
      await deleteParts(platform, parts);
      return { results: [] };
    }
    return {
      results: await (await sectionOf(subject)).restore(platform, await readRecords(platform, parts)),
      next: "tidy",
    };
  },
};
