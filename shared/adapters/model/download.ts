import { createHash } from "node:crypto";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { newId } from "../../ports/records.ts";
import { SECOND } from "../../text/duration.ts";
import { type HubModel, type ModelSource, missingFiles } from "./files.ts";

export interface DownloadOptions {
  /** Told of the bytes that have come, and of all that the file has. */
  onProgress?(done: number, total: number): void;
  signal?: AbortSignal;
}

const SILENCE_MS = 30 * SECOND;

async function fetchFile(hub: HubModel, file: string, { onProgress, signal }: DownloadOptions): Promise<Buffer> {
  const { EnvHttpProxyAgent, fetch } = await import("undici");
  const url = `${process.env.HF_ENDPOINT ?? "https://huggingface.co"}/${hub.name}/resolve/${hub.revision}/${file}`;
  const dispatcher = new EnvHttpProxyAgent({ headersTimeout: SILENCE_MS, bodyTimeout: SILENCE_MS });
  const { ok, status, headers, body } = await fetch(url, { dispatcher, signal });
  if (!ok || !body) throw new Error(`HTTP ${status} for ${file} of ${hub.name}`);
  const chunks: Uint8Array[] = [];
  let done = 0;
  for await (const chunk of body) {
    chunks.push(chunk);
    done += chunk.length;
    onProgress?.(done, Math.max(done, Number(headers.get("content-length"))));
  }
  return Buffer.concat(chunks);
}

/** Fetches the files that the folder lacks. Each is there whole and checked, or not at all. */
export async function download({ folder, hub }: ModelSource, options: DownloadOptions = {}): Promise<void> {
  for (const file of hub ? missingFiles(folder) : []) {
    const bytes = await fetchFile(hub!, file, options);
    const checksum = hub!.checksums?.[file];
    if (checksum && createHash("sha256").update(bytes).digest("hex") !== checksum) {
      throw new Error(`${file} of ${hub!.name} came with the wrong checksum`);
    }
    const [path, partial] = [join(folder, file), join(folder, `${file}.${newId()}`)];
    await mkdir(dirname(path), { recursive: true });
    await writeFile(partial, bytes);
    await rename(partial, path);
  }
}
