import { createReadStream } from "node:fs";
import { createGunzip } from "node:zlib";
import { type Archived, CUT_SHORT, readWarc } from "../shared/export/read-warc.ts";
import { Refusal } from "../shared/text/refusal.ts";
import { unreadable } from "./files.ts";

async function* chunksOf(path: string): AsyncGenerator<Buffer> {
  try {
    yield* createReadStream(path);
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** Unzips them if they are gzip. Unlike a pipe, it gives all that came before a fault, and only then throws. */
async function* unzipped(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const plain: Buffer[] = [];
  const gunzip = createGunzip().on("data", (chunk: Buffer) => plain.push(chunk));
  let resume = (): void => {};
  for (const event of ["error", "end"]) gunzip.on(event, () => resume());
  async function* after(act: (done: () => void) => void): AsyncGenerator<Buffer> {
    await new Promise<void>((done) => {
      resume = done;
      act(done);
    });
    if (plain.length > 0) yield Buffer.concat(plain.splice(0));
    if (gunzip.errored) throw new Refusal(CUT_SHORT);
  }
  let isGzip: boolean | undefined;
  for await (const chunk of chunks) {
    isGzip ??= chunk[0] === 0x1f;
    // Bytes after the last member end the stream early.
    if (gunzip.readableEnded) throw new Refusal(CUT_SHORT);
    yield* isGzip ? after((done) => gunzip.write(chunk, done)) : [chunk];
  }
  if (isGzip && !gunzip.readableEnded) yield* after(() => gunzip.end());
}

/** The pages of a WARC file, and those that could not be read. `note` is told what else it held. */
export async function* archivedPages(
  path: string,
  note: (text: string) => void,
): AsyncGenerator<Exclude<Archived, { kind: "skipped" }>> {
  const skipped = new Map<string, number>();
  let pages = 0;
  for await (const archived of readWarc(unzipped(chunksOf(path)))) {
    if (archived.kind === "skipped") skipped.set(archived.as, (skipped.get(archived.as) ?? 0) + 1);
    else {
      pages++;
      yield archived;
    }
  }
  if (skipped.size > 0)
    note(`${path}: passed over ${[...skipped].map(([kind, count]) => `${kind} (${count})`).join(", ")}.`);
  if (pages === 0) throw new Refusal("the archive holds no page");
}
