import * as z from "zod";
import { deleteUnused } from "../ports/blobs.ts";
import type { Platform } from "../ports/platform.ts";
import { newId } from "../ports/records.ts";
import { DAY } from "../text/duration.ts";
import { Refusal } from "../text/refusal.ts";

const UPLOADS = "uploads/";

export const partSchema = z.string().regex(/^[0-9a-f]{16}$/);

/** What is larger than a request arrives in parts, which the request then names. */
export async function storePart({ blobs }: Platform, bytes: Uint8Array): Promise<string> {
  const id = newId();
  await blobs.put(UPLOADS + id, bytes);
  return id;
}

export async function joinParts({ blobs }: Platform, parts: string[]): Promise<Buffer> {
  const stored = await Promise.all(parts.map((id) => blobs.get(UPLOADS + id)));
  if (stored.every((part) => part !== undefined)) return Buffer.concat(stored);
  throw new Refusal("A part was never uploaded, or has expired. Send it again.");
}

export const deleteParts = ({ blobs }: Platform, parts: string[]): Promise<void> =>
  blobs.delete(parts.map((id) => UPLOADS + id));

export const sweepUploads = ({ blobs, now }: Platform): Promise<void> =>
  deleteUnused(blobs, UPLOADS, now() - DAY, async () => new Set());
