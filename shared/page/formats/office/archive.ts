import { posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { type Entry, fromBufferPromise } from "yauzl";
import { decodeText } from "../../../text/decode.ts";
import { Refusal, reasonOf } from "../../../text/refusal.ts";
import type { Element } from "../../element.ts";
import { parseMarkup } from "../../markup/parse.ts";
import { findAll } from "./xml.ts";

/** Of the parts that are read, so pictures do not count. A sheet of half a million cells has about half of it. */
export const MAX_INFLATED_BYTES = 40 * 2 ** 20;

export const inflatesTooFar = (): Refusal =>
  new Refusal(`it inflates to more than the limit of ${MAX_INFLATED_BYTES / 2 ** 20} MB`, "too-large");

/** The XML parts of an office file. */
export interface Archive {
  has(path: string): boolean;
  /** A part that is absent reads as empty. */
  read(path: string): Promise<Element>;
  /** By id, the parts and addresses that a part refers to. */
  relationsOf(path: string): Promise<Map<string | undefined, string>>;
}

function damaged(error: unknown): never {
  throw new Refusal(`the file is damaged, or needs a password: ${reasonOf(error)}`);
}

export async function openArchive(body: Uint8Array): Promise<Archive> {
  const zip = await fromBufferPromise(Buffer.from(body.buffer, body.byteOffset, body.length)).catch(damaged);
  const entries = new Map<string, Entry>();
  try {
    for await (const entry of zip.eachEntry()) entries.set(entry.fileName, entry);
  } catch (error) {
    damaged(error);
  }
  let inflated = 0;
  async function read(path: string): Promise<Element> {
    const entry = entries.get(path);
    // The library stops at once at a part that is larger than it says.
    inflated += entry?.uncompressedSize ?? 0;
    if (inflated > MAX_INFLATED_BYTES) throw inflatesTooFar();
    const bytes = await (entry && zip.openReadStreamPromise(entry).then(buffer).catch(damaged));
    return parseMarkup(bytes ? decodeText(bytes) : "", true).root;
  }
  async function relationsOf(path: string): ReturnType<Archive["relationsOf"]> {
    const { dir, base } = posix.parse(path);
    const relations = findAll(await read(`${dir}/_rels/${base}.rels`), "Relationship");
    return new Map(
      relations.map((relation) => {
        const target = relation.attribute("Target") ?? "";
        const isPart = relation.attribute("TargetMode") !== "External";
        return [relation.attribute("Id"), isPart ? posix.resolve("/", dir, target).slice(1) : target];
      }),
    );
  }
  return { has: (path) => entries.has(path), read, relationsOf };
}
