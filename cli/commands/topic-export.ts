import { exportParts } from "../../shared/api/client.ts";
import { Refusal } from "../../shared/text/refusal.ts";
import type { Context } from "../context.ts";
import { writeWhole } from "../whole-file.ts";

const ENDINGS = ["jsonl", "csv", "warc.gz"] as const;

export async function exportTopic({ api, out }: Context, topic: string, file: string): Promise<void> {
  const format = ENDINGS.find((ending) => file.toLowerCase().endsWith(`.${ending}`));
  if (!format)
    throw new Refusal(
      `End the file's name in .jsonl or .csv for the pages' text, or in .warc.gz for their copies, not "${file}".`,
    );
  let pages = 0;
  const bytes = await writeWhole(
    file,
    (async function* () {
      for await (const part of exportParts(topic, format!, (call) =>
        api.call("GET /api/topics/{topic}/export", call),
      )) {
        pages += part.pages;
        out.progress(`${pages} of ${pages + part.left} pages written`);
        yield Buffer.from(part.base64, "base64");
      }
    })(),
  );
  out.result({ topic, file, pages, bytes }, () => `Wrote ${pages} ${pages === 1 ? "page" : "pages"} to ${file}.`);
}
