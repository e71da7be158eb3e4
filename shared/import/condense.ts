// The command and the web app run this before they send a file, so it imports nothing of Node's.
import type { FileEntry } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { Refusal } from "../text/refusal.ts";

/** The settings of 10,000 watches take about 35 MB. */
export const MAX_SETTINGS_BYTES = 64 * 2 ** 20;
const MAX_ENTRIES = 500_000;
/** What a request holds once it is base64. */
const MAX_PACKED_BYTES = 2.9 * 2 ** 20;
const AT_ONCE = 32;

const SETTINGS_FILE =
  /(?:^|\/)(?:([^/]+)\/(watch\.json|tag\.json|restock_diff\.json|headers\.txt)|(changedetection|url-watches)\.json)$/;

export const tooLarge = (): Refusal =>
  new Refusal("The file's settings unpack to more than 64 MB, which no list of watches needs.", "too-large");

async function settingsFiles(zip: Blob): Promise<Map<string, string>> {
  const { BlobReader, ZipReader } = await import("@zip.js/zip.js/lib/zip-core-custom.js");
  const wanted: FileEntry[] = [];
  let [entries, bytes] = [0, 0];
  for await (const entry of new ZipReader(new BlobReader(zip), { useWebWorkers: false }).getEntriesGenerator()) {
    if (++entries > MAX_ENTRIES) throw new Refusal("The archive holds over 500,000 files.", "too-large");
    if (entry.directory || !SETTINGS_FILE.test(entry.filename)) continue;
    // The reader stops at an entry that unpacks to more than it declares.
    bytes += Math.max(entry.uncompressedSize, 1024);
    if (bytes > MAX_SETTINGS_BYTES) throw tooLarge();
    wanted.push(entry);
  }
  const files = new Map<string, string>();
  for (let at = 0; at < wanted.length; at += AT_ONCE) {
    const batch = wanted.slice(at, at + AT_ONCE);
    const contents = await Promise.all(batch.map((entry) => entry.arrayBuffer({ checkSignature: true })));
    for (const [place, { filename }] of batch.entries()) files.set(filename, new TextDecoder().decode(contents[place]));
  }
  return files;
}

/** Null for a damaged file, of which the parser's message would quote a part. */
function parsed(text: string): object | null {
  try {
    return Object(JSON.parse(text));
  } catch {
    return null;
  }
}

/** In the shape of changedetection.io's old url-watches.json, with the files that lie beside each watch.json. */
function merged(files: Map<string, string>): object {
  const found: Record<string, Record<string, unknown>> = {};
  for (const [path, text] of files) {
    const [, uuid = "", name = "", root] = SETTINGS_FILE.exec(path)!;
    found[root ?? name] ??= Object.create(null);
    found[root ?? name]![uuid] = name.endsWith(".txt") ? text : parsed(text);
  }
  const { "watch.json": watching, "tag.json": tags, "restock_diff.json": restock, "headers.txt": headers } = found;
  // The old file stays behind after an upgrade, with watches that have since been removed.
  const main = (found.changedetection ?? found["url-watches"])?.[""];
  if (main === null) throw new Refusal("The backup's settings are damaged: they are not JSON.");
  if (!main && !watching) throw new Refusal("The archive is no backup of changedetection.io: it holds no watch.json.");
  return { watching: {}, ...(main as object), ...(watching && { watching }), tags, restock, headers };
}

/** A backup without its snapshots, which are never unpacked. Any other file stays as it is. */
export async function condense(file: Blob): Promise<Blob> {
  const start = new Uint8Array(await file.slice(0, 4).arrayBuffer());
  if (/^80,75,(3,4|5,6)$/.test(start.join())) {
    const files = await settingsFiles(file).catch((error: Error) => {
      throw error instanceof Refusal ? error : new Refusal(`The archive cannot be read: ${error.message}.`);
    });
    return new Blob([JSON.stringify(merged(files))]);
  }
  if (file.size > MAX_SETTINGS_BYTES)
    throw new Refusal("The file is over 64 MB, and is not a zip archive.", "too-large");
  return file;
}

/** A file as `POST /api/watch-imports` takes it, however large its snapshots make it. */
export async function packForImport(file: Blob): Promise<string> {
  const gzipped = (await condense(file)).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(gzipped).arrayBuffer());
  if (bytes.length > MAX_PACKED_BYTES)
    throw new Refusal("The file is too large even when packed. Split it.", "too-large");
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
