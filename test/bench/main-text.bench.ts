import { join } from "node:path";
import { Readability } from "@mozilla/readability";
import { JSDOM, VirtualConsole } from "jsdom";
import { contentOf } from "../../shared/page/page.ts";
import { readPage } from "../../shared/page/read.ts";
import { readJsonLines } from "../eval/evaluation.ts";
import { type Benchmark, race, seconds } from "./benchmark.ts";

/** From a page's bytes to its main text. JSDOM runs no scripts and loads nothing unless it is told to. */
const benchmark: Benchmark = async ({ data, rounds }) => {
  const pages = readJsonLines(join(data, "articles/pages.jsonl.gz")).map(({ url, html }) => ({
    url,
    type: "text/html; charset=utf-8",
    body: Buffer.from(html),
  }));
  const rate = (read: (page: (typeof pages)[number]) => unknown) => async () =>
    pages.length /
    (await seconds(async () => {
      for (const page of pages) await read(page);
    }));
  await race("pages/s", rounds, {
    Vortal: rate(async (page) => contentOf(await readPage(page)).text),
    "Readability on JSDOM": rate(({ url, type, body }) => {
      const { window } = new JSDOM(body, { url, contentType: type, virtualConsole: new VirtualConsole() });
      new Readability(window.document).parse();
      window.close();
    }),
  });
};

export default benchmark;
