import { extname } from "node:path";
import type { Source } from "../shared/fetch/source.ts";
import { Refusal } from "../shared/text/refusal.ts";
import { readBytes, readRecords } from "./files.ts";
import { listedUrls } from "./url-list.ts";

/** Under the API's limit on a request, with room for the rest of it. */
const BATCH_BYTES = 3.9 * 1024 * 1024;
const BATCH_SOURCES = 20_000;

const TYPES: Record<string, string> = {
  ".pdf": "application/pdf",
  ".txt": "text/plain",
  ".text": "text/plain",
  ".md": "text/markdown",
};

export const SOURCES_HELP = "URLs; HTML, PDF, text or .jsonl files; or @FILE for a list of URLs";

async function* sourcesOf(given: string): AsyncGenerator<Source> {
  const extension = extname(given).toLowerCase();
  if (/^https?:\/\//i.test(given)) yield { kind: "url", id: given, url: given };
  else if (given.startsWith("@")) {
    for await (const url of listedUrls(given.slice(1))) yield { kind: "url", id: url, url };
  } else if (extension === ".jsonl" || extension === ".ndjson") {
    for await (const record of readRecords(given)) yield { kind: "record", ...record };
  } else {
    yield {
      kind: "file",
      id: given,
      type: TYPES[extension] ?? "",
      base64: (await readBytes(given)).toString("base64"),
    };
  }
}

/** The sources that the arguments name, in batches that each fit one request. */
export async function* sourceBatches(args: string[]): AsyncGenerator<Source[]> {
  let batch: Source[] = [];
  let bytes = 0;
  for (const given of args) {
    for await (const source of sourcesOf(given)) {
      const size = Buffer.byteLength(JSON.stringify(source)) + 1;
      if (size > BATCH_BYTES)
        throw new Refusal(`${source.id} is over the limit of 2.9 MB for a file. Give its URL instead.`);
      if (bytes + size > BATCH_BYTES || batch.length === BATCH_SOURCES) {
        yield batch;
        [batch, bytes] = [[], 0];
      }
      batch.push(source);
      bytes += size;
    }
  }
  if (batch.length > 0) yield batch;
}

/** Each batch, and whether another follows. Later ones are read meanwhile, and a fault in one is thrown in its turn. */
export async function* readingAhead(batches: AsyncGenerator<Source[]>): AsyncGenerator<[Source[], more: boolean]> {
  const read = (): Promise<Source[] | Error | undefined> =>
    batches.next().then(
      ({ value }) => value,
      (error: Error) => error,
    );
  let current = await read();
  for (let reading = read(); Array.isArray(current); ) {
    const following = await reading;
    reading = read();
    yield [current, Array.isArray(following)];
    current = following;
  }
  if (current) throw current;
}
