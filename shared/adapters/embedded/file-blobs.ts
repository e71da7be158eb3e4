import { mkdir, open, readdir, rename, rm, rmdir, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { BlobInfo, Blobs, ByteRange } from "../../ports/blobs.ts";
import { newId } from "../../ports/records.ts";

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
  return undefined;
}

/** Each blob is a file. A put that dies leaves a temporary file, which is listed and swept like any orphan. */
export class FileBlobs implements Blobs {
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
  }

  async put(key: string, bytes: Uint8Array): Promise<void> {
    const path = this.#pathOf(key);
    const temporary = `${path}.${newId()}.partial`;
    await mkdir(dirname(path), { recursive: true });
    try {
      await writeFile(temporary, bytes, { flush: true });
      await rename(temporary, path);
    } catch (error) {
      await rm(temporary, { force: true });
      throw error;
    }
  }

  async get(key: string, range?: ByteRange): Promise<Buffer | undefined> {
    const file = await open(this.#pathOf(key)).catch(unlessMissing);
    if (!file) return undefined;
    try {
      if (!range) return await file.readFile();
      const { buffer, bytesRead } = await file.read(
        Buffer.allocUnsafeSlow(range.length),
        0,
        range.length,
        range.offset,
      );
      return buffer.subarray(0, bytesRead);
    } finally {
      await file.close();
    }
  }

  async delete(keys: string[]): Promise<void> {
    const paths = keys.map((key) => this.#pathOf(key));
    await Promise.all(paths.map((path) => rm(path, { force: true })));
    // A folder goes with its last blob; one that still holds any refuses.
    for (const folder of new Set(paths.map(dirname))) await rmdir(folder).catch(() => undefined);
  }

  async *list(folder: string): AsyncIterable<BlobInfo> {
    const entries = await readdir(this.#pathOf(folder), { withFileTypes: true }).catch(unlessMissing);
    for (const entry of entries ?? []) {
      const key = folder + entry.name;
      if (entry.isDirectory()) {
        yield* this.list(`${key}/`);
        continue;
      }
      const info = await stat(this.#pathOf(key)).catch(unlessMissing);
      if (info) yield { key, size: info.size, writtenAt: info.mtimeMs };
    }
  }

  #pathOf(key: string): string {
    if (key.split("/").includes("..")) throw new Error(`The blob key ${key} leaves the store`);
    return join(this.#root, key);
  }
}
