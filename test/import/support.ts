import { BlobWriter, TextReader, ZipWriter } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { readImport } from "../../shared/import/read.ts";

/** An archive of these files. Anything but a text is written as JSON. */
export async function zipOf(files: Record<string, unknown>, options = {}) {
  const writer = new ZipWriter(new BlobWriter(), { useWebWorkers: false, ...options });
  for (const [path, content] of Object.entries(files))
    await writer.add(path, new TextReader(typeof content === "string" ? content : JSON.stringify(content)));
  return writer.close();
}

/** What a file would become, with each definition's settings beside its name and notes. */
export async function read(file: string | Blob | Buffer) {
  const { candidates, ...rest } = await readImport(new Uint8Array(await new Blob([file]).arrayBuffer()));
  return { ...rest, watches: candidates.map(({ definition, ...candidate }) => ({ ...definition, ...candidate })) };
}
