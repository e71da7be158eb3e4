import { readdir, stat } from "node:fs/promises";
import { extname, join } from "node:path";
import { PART_BYTES } from "../shared/backup/format.ts";
import { withoutLogin } from "../shared/fetch/login.ts";
import type { GivenSource as Source } from "../shared/fetch/source.ts";
import { MAX_BODY_BYTES, tooLarge } from "../shared/fetch/transport.ts";
import { Refusal } from "../shared/text/refusal.ts";
import type { Context } from "./context.ts";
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

const DOCUMENT_NAME = /\.(x?html?|pdf|te?xt|md|(doc|xls|ppt)[xm]|od[tsp])$/i;

export const SOURCES_HELP =
  "URLs; HTML, PDF, office, text, .jsonl or WARC files; folders of them; or @FILE for a list of URLs";

export const ENCODING_OPTION = [
  "--encoding <name>",
  "of pages that declare none or the wrong one, such as windows-1251",
] as const;

export const RENDER_OPTION = [
  "--render <when>",
  "run the scripts of web pages: auto (the default), always or never",
] as const;

type File = Omit<Extract<Source, { kind: "file" }>, "kind" | "base64">;

async function bytesSource({ api }: Context, file: File, bytes: Buffer): Promise<Source> {
  if (bytes.length <= PART_BYTES) return { ...file, kind: "file", base64: bytes.toString("base64") };
  const parts: string[] = [];
  for (let at = 0; at < bytes.length; at += PART_BYTES) {
    const body = { base64: bytes.toString("base64", at, at + PART_BYTES) };
    parts.push((await api.call("POST /api/uploads", { body })).part);
  }
  return { ...file, kind: "upload", parts };
}

async function fileSource(context: Context, path: string, type: string): Promise<Source> {
  // Whatever else is wrong with the path, reading it names the cause.
  const { size } = await stat(path).catch(() => ({ size: 0 }));
  const bytes = size > MAX_BODY_BYTES ? undefined : await readBytes(path);
  if (!bytes || bytes.length > MAX_BODY_BYTES) throw new Refusal(tooLarge(), "too-large");
  return bytesSource(context, { id: path, type }, bytes);
}

async function* archiveSources(context: Context, path: string): AsyncGenerator<Source> {
  const { archivedPages } = await import("./warc-file.ts");
  for await (const archived of archivedPages(path, (text) => context.out.note(text))) {
    if (archived.kind === "failed") context.out.failure({ id: archived.id, error: archived.error });
    else if (archived.kind === "record") yield archived;
    else {
      const { body, ...file } = archived;
      yield await bytesSource(context, file, body);
    }
  }
}

/** The documents in a folder and below it. Hidden files, Office's lock files and links to folders are passed over. */
async function* documentsIn(folder: string): AsyncGenerator<string> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: Error) => {
    throw new Refusal(error.message);
  });
  for (const entry of entries.filter(({ name }) => !/^(\.|~\$|node_modules$)/.test(name))) {
    if (entry.isDirectory()) yield* documentsIn(join(folder, entry.name));
    else if (DOCUMENT_NAME.test(entry.name)) yield join(folder, entry.name);
  }
}

async function* folderSources(context: Context, folder: string): AsyncGenerator<Source> {
  let found = 0;
  for await (const path of documentsIn(folder)) {
    found++;
    yield* sourcesOf(context, path);
  }
  if (found === 0) throw new Refusal("the folder holds no HTML, PDF, office or text file");
}

/** A file that cannot be read is reported, and the other arguments go on. */
async function* sourcesOf(context: Context, given: string): AsyncGenerator<Source> {
  const extension = extname(given).toLowerCase();
  try {
    if (/^https?:\/\//i.test(given)) yield { kind: "url", id: given, url: given };
    else if (given.startsWith("@")) {
      for await (const url of listedUrls(given.slice(1))) yield { kind: "url", id: url, url };
    } else if ((await stat(given).catch(() => undefined))?.isDirectory()) yield* folderSources(context, given);
    else if (/\.warc(\.gz)?$/i.test(given)) yield* archiveSources(context, given);
    else if (extension === ".jsonl" || extension === ".ndjson") {
      for await (const record of readRecords(given)) yield { kind: "record", ...record };
    } else yield await fileSource(context, withoutLogin(given), TYPES[extension] ?? "");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const id = withoutLogin(given);
    const reason = error.message.startsWith(id) ? error.message.slice(id.length).replace(/^,? /, "") : error.message;
    context.out.failure({ id, error: reason }, error.kind === "too-large" ? 1 : 2);
  }
}

/** The sources that the arguments name, in batches that each fit one request. An uploaded file fills a batch. */
export async function* sourceBatches(context: Context, args: string[]): AsyncGenerator<Source[]> {
  let batch: Source[] = [];
  let bytes = 0;
  for (const given of args) {
    for await (const found of sourcesOf(context, given)) {
      const { encoding, render } = context.options;
      const source = found.kind === "record" ? found : { ...found, encoding, ...(found.kind === "url" && { render }) };
      const size = source.kind === "upload" ? BATCH_BYTES : Buffer.byteLength(JSON.stringify(source)) + 1;
      if (size > BATCH_BYTES) {
        context.out.failure({ id: withoutLogin(source.id), error: "a record may take 3.9 MB. Give it as a text file" });
        continue;
      }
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
