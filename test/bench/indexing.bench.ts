import { join } from "node:path";
import { writeBatch } from "../../shared/index/batch.ts";
import { publish } from "../../shared/index/inbox.ts";
import { indexTask } from "../../shared/index/task.ts";
import { contentOf } from "../../shared/page/page.ts";
import { plainPage } from "../../shared/page/read.ts";
import type { Platform } from "../../shared/ports/platform.ts";
import { openTopic } from "../../shared/search/open.ts";
import { HOUR, SECOND } from "../../shared/text/duration.ts";
import { runNow } from "../../shared/work/run.ts";
import { readJsonLines } from "../eval/evaluation.ts";
import { type Benchmark, race, seconds } from "./benchmark.ts";
import { PASSAGES, withPassages } from "./passages.ts";
import { buildIndex, indexOf, openVortal, TOPIC } from "./search-engines.ts";

/** DynamoDB bills each kilobyte of an item that is written or deleted. An S3 PUT costs about as much as eight. */
function billed(platform: Platform, bill: (units: number) => void): Platform {
  const { table, blobs } = platform;
  const units = ({ pk, sk }, value?: Uint8Array) =>
    Math.ceil((pk.length + sk.length + (value?.length ?? 0) + 40) / 1024);
  const before = (port, prices) =>
    new Proxy(port, {
      get:
        (_, method) =>
        async (...given) => {
          for (const price of (await prices[method]?.(...given)) ?? []) bill(price);
          return port[method](...given);
        },
    });
  return {
    ...platform,
    blobs: before(blobs, { put: () => [8] }),
    table: before(table, {
      put: (entries) => entries.map((entry) => units(entry, entry.value)),
      swap: (key, value) => [units(key, value)],
      delete: async (keys) => (await table.getMany(keys)).map((item, at) => units(keys[at], item?.value)),
    }),
  };
}

/** The index's part of the cost of a page, when a crawl commits `perBatch` pages every 30 s as it does on AWS. */
async function writeUnitsAPage(folder: string, pages: { id: string; title: string; text: string }[], perBatch: number) {
  const runtime = openVortal(folder);
  let [units, now] = [0, Date.now()];
  const platform = billed({ ...runtime.platform, now: () => now }, (more) => {
    units += more;
  });
  for (let at = 0; at < pages.length; at += perBatch, now += 30 * SECOND) {
    const documents = pages
      .slice(at, at + perBatch)
      .map(({ id, title, text }) => ({ ...contentOf(plainPage(title, text)), id, relevance: 1, storedAt: now }));
    await publish(platform, TOPIC, { batch: await writeBatch(platform, TOPIC, documents), at: now });
    await runNow(platform, indexTask, TOPIC);
  }
  now += HOUR;
  await runNow(platform, indexTask, TOPIC);
  await runtime.close();
  return units / pages.length;
}

const benchmark: Benchmark = ({ data, rounds }) =>
  withPassages(data, async ({ folder, file, bytes }) => {
    const rate = async (engine) => PASSAGES / (await seconds(() => buildIndex(engine, file)));
    console.log("  From a file to an index with positions and stored text (targets: 5 times Xapian, 0.5 times FTS5)");
    console.log("  Xapian is slow, and is measured once.");
    const xapian = await rate("xapian");
    await race("passages a second", rounds, {
      Vortal: () => rate("vortal"),
      Xapian: async () => xapian,
      FTS5: () => rate("fts5"),
    });

    const runtime = openVortal(await indexOf("vortal", file));
    const { segments } = (await openTopic(runtime.platform, TOPIC)).index;
    await runtime.close();
    const share = segments.reduce((sum, { info }) => sum + info.bytes, 0) / bytes;
    console.log(
      `  The index, in ${segments.length} segments, is ${(100 * share).toFixed(1)}% of the text (target: under 40%)`,
    );

    const withVectors = openVortal(await indexOf("vortal-with-vectors", file));
    const { blobs } = withVectors.platform;
    const { index } = await openTopic(withVectors.platform, TOPIC);
    let vectorBytes = 0;
    for (const { info } of index.segments) vectorBytes += (await blobs.get(info.vectors.blob)).length;
    await withVectors.close();
    console.log(`  Vectors add ${((100 * vectorBytes) / (share * bytes)).toFixed(1)}% to it (target: under 50%)`);

    const pages = readJsonLines(join(data, "labelled-web/pages.jsonl.gz"));
    for (const perBatch of [30, 500]) {
      const units = await writeUnitsAPage(join(folder, `units-${perBatch}`), pages, perBatch);
      console.log(
        `  Indexing the labelled web ${perBatch} pages at a time takes ${units.toFixed(1)} write units a page`,
      );
    }
  });

export default benchmark;
