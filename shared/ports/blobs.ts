export interface ByteRange {
  offset: number;
  length: number;
}

/** A run of bytes inside a blob. */
export interface Slice extends ByteRange {
  blob: string;
}

export interface BlobInfo {
  key: string;
  size: number;
  writtenAt: number;
}

/** Large values under slash-separated keys of letters, digits, dots and dashes. A put is seen whole or not at all. */
export interface Blobs {
  put(key: string, bytes: Uint8Array): Promise<void>;
  get(key: string, range?: ByteRange): Promise<Buffer | undefined>;
  delete(keys: string[]): Promise<void>;
  /** Every blob below a folder, which is named with its final slash. */
  list(folder: string): AsyncIterable<BlobInfo>;
}

/** For blobs that committed data points to, whose absence is a fault. */
export async function requireBlob(blobs: Blobs, key: string, range?: ByteRange): Promise<Buffer> {
  const bytes = await blobs.get(key, range);
  if (!bytes) throw new Error(`The stored object ${key} is missing`);
  return bytes;
}

export function readSlice(blobs: Blobs, slice: Slice): Promise<Buffer> {
  return requireBlob(blobs, slice.blob, slice);
}

export async function deleteFolder(blobs: Blobs, folder: string): Promise<void> {
  const keys: string[] = [];
  for await (const { key } of blobs.list(folder)) keys.push(key);
  await blobs.delete(keys);
}

/** Deletes the blobs of a folder that were written before `writtenBefore` and are not in use. */
export async function deleteUnused(
  blobs: Blobs,
  folder: string,
  writtenBefore: number,
  inUse: () => Promise<Set<string>>,
): Promise<void> {
  const old: string[] = [];
  for await (const { key, writtenAt } of blobs.list(folder)) if (writtenAt < writtenBefore) old.push(key);
  if (old.length === 0) return;
  const used = await inUse();
  await blobs.delete(old.filter((key) => !used.has(key)));
}

/** Gathers many parts into one blob, because stores charge by the request. */
export class BlobPacker {
  readonly key: string;
  size = 0;
  readonly #parts: Uint8Array[] = [];

  constructor(key: string) {
    this.key = key;
  }

  add(part: Uint8Array): Slice {
    this.#parts.push(part);
    this.size += part.length;
    return { blob: this.key, offset: this.size - part.length, length: part.length };
  }

  save(blobs: Blobs): Promise<void> {
    return blobs.put(this.key, Buffer.concat(this.#parts));
  }
}
