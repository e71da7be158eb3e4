import { constants, deflateSync, inflateSync } from "node:zlib";
import { reasonOf } from "../text/refusal.ts";

// Every stored part of an index is a zlib stream. Its checksum is what turns damage into an error.

export const damaged = (cause: string): Error =>
  new Error(`The index is damaged (${cause}). Restore the topic from an export, or crawl it again.`);

export const pack = (bytes: Uint8Array | string): Buffer => deflateSync(bytes, { level: 1 });

/** Lists of gaps do not repeat themselves, so looking for repeats would only take time. */
export const packNumbers = (bytes: Uint8Array): Buffer => deflateSync(bytes, { strategy: constants.Z_HUFFMAN_ONLY });

export function unpack(bytes: Uint8Array): Buffer {
  try {
    return inflateSync(bytes);
  } catch (error) {
    throw damaged(reasonOf(error));
  }
}
