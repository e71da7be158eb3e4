import { promisify } from "node:util";
import { brotliCompressSync, brotliDecompress, constants } from "node:zlib";
import { type Blobs, readSlice, type Slice } from "../ports/blobs.ts";

/** Where the bytes of a page are kept, as they were served. */
export interface Copy extends Slice {
  type: string;
}

/** Brotli's lowest quality packs HTML as small as zlib's fastest level does, in as little as a third of the time. */
const FASTEST = { params: { [constants.BROTLI_PARAM_QUALITY]: 0, [constants.BROTLI_PARAM_LGWIN]: 18 } };

/** The result is copied out of Brotli's 16 KB buffer, all of which would else pass between threads and wait for a commit. */
export const packCopy = (body: Uint8Array): Uint8Array => new Uint8Array(brotliCompressSync(body, FASTEST));

export async function readCopy(blobs: Blobs, copy: Copy): Promise<Buffer> {
  return promisify(brotliDecompress)(await readSlice(blobs, copy));
}
