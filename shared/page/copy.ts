import { promisify } from "node:util";
import { deflateRawSync, inflateRaw } from "node:zlib";
import { type Blobs, readSlice, type Slice } from "../ports/blobs.ts";

/** Where the bytes of a page are kept, as they were served. */
export interface Copy extends Slice {
  type: string;
}

/** The fastest level: the others save a fifth of the space for three times the work. */
export const packCopy = (body: Uint8Array): Buffer => deflateRawSync(body, { level: 1 });

export async function readCopy(blobs: Blobs, copy: Copy): Promise<Buffer> {
  return promisify(inflateRaw)(await readSlice(blobs, copy));
}
