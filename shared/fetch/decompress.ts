import { promisify } from "node:util";
import { brotliDecompress, constants, gunzip, inflateRaw, unzip } from "node:zlib";

export class TooLarge extends Error {}

/** How a gzip header of ten bytes begins. */
const PLAIN_GZIP = Buffer.from([0x1f, 0x8b, 8, 0]);

/** Servers that say "deflate" mean it with or without the zlib header. */
const decoderOf = (coding: string, body: Buffer): typeof gunzip | typeof brotliDecompress | undefined =>
  ({ gzip: gunzip, "x-gzip": gunzip, br: brotliDecompress, deflate: body[0] === 0x78 ? unzip : inflateRaw })[coding];

export async function decompress(body: Buffer, codings: string, maxBytes: number): Promise<Buffer> {
  let plain = body;
  for (const coding of codings.toLowerCase().split(",").reverse()) {
    const decoder = decoderOf(coding.trim(), plain);
    if (!decoder || plain.length === 0) continue;
    // Like a browser, it takes a stream that was flushed but never finished.
    const finishFlush = decoder === brotliDecompress ? constants.BROTLI_OPERATION_FLUSH : constants.Z_SYNC_FLUSH;
    const options = { maxOutputLength: maxBytes, finishFlush };
    const packed = plain;
    plain = await promisify(decoder as typeof gunzip)(packed, options)
      // Scripts print after their gzip stream. A browser reads from its header on, and looks no further than its end.
      .catch((error) =>
        error.code === "Z_DATA_ERROR" && packed.subarray(0, 4).equals(PLAIN_GZIP)
          ? promisify(inflateRaw)(packed.subarray(10), options)
          : Promise.reject(error),
      )
      .catch((error) => Promise.reject(error.code === "ERR_BUFFER_TOO_LARGE" ? new TooLarge() : error));
  }
  return plain;
}
