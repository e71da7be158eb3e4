import { expect, test } from "vitest";
import { backfill } from "../../shared/index/catch-up.ts";
import { indexFolder } from "../../shared/index/keys.ts";
import { sizeOf } from "../../shared/index/postings.ts";
import type { Platform } from "../../shared/ports/platform.ts";
import { openTopic } from "../../shared/search/open.ts";
import { termList } from "../../shared/search/ranking/terms.ts";
import { dot, openingOf, packVector } from "../../shared/text/vector.ts";
import { store } from "../search/support.ts";
import { addRecords, collect, settle, startVortal } from "../support/vortal.ts";

const SUBJECTS = ["tankers", "violins", "glaciers", "mortgages", "bees", "chess", "vaccines", "bread", "comets"];
const pageOn = (subject: string) => ({ id: subject, title: subject, text: `All that is known about ${subject}.` });

/** The real model under a name of the test's, and the texts that it is given. */
async function watchModel(platform: Platform, id?: string) {
  const real = (await platform.model())!;
  const read: string[] = [];
  const embed = (texts: string[]) => {
    read.push(...texts);
    return real.embed(texts);
  };
  const model = { ...real, id: id ?? real.id, embed };
  platform.model = async () => model;
  return { real, read };
}

async function likenessOfStored(platform: Platform, page: { id: string; title: string; text: string }) {
  const { index } = await openTopic(platform, "t");
  const stored = await index.vectorOf(index.find(page.id)!);
  return stored && dot(stored, await (await platform.model())!.embedNow(openingOf(page)));
}

test("added pages have their vectors when the job ends, and keep them through a merge and a replacement", async () => {
  const { api, platform } = startVortal();
  const { read } = await watchModel(platform);
  const pages = SUBJECTS.map(pageOn);
  for (const page of pages) await addRecords(api, "t", [page]);
  pages[0] = { ...pageOn("sonnets"), id: "tankers" };
  await addRecords(api, "t", [pages[0]]);
  for (const page of pages) expect(await likenessOfStored(platform, page)).toBeGreaterThan(0.9);
  expect((await openTopic(platform, "t")).index.segments.length).toBeLessThan(4);
  expect(read).toHaveLength(10);
});

test("a page is found by its words while the model is busy, and one replaced meanwhile gets its new vector", async () => {
  const { platform } = startVortal();
  const real = (await platform.model())!;
  let [begin, release] = [() => {}, () => {}];
  const begun = new Promise<void>((resolve) => (begin = resolve));
  const held = new Promise<void>((resolve) => (release = resolve));
  platform.model = async () => ({
    ...real,
    embed: (texts) => {
      begin();
      return held.then(() => real.embed(texts));
    },
  });
  await store(platform, "t", [pageOn("bees"), pageOn("chess")]);
  await begun;
  const replacement = { ...pageOn("comets"), id: "bees" };
  await store(platform, "t", [replacement]);
  expect(sizeOf(await termList((await openTopic(platform, "t")).index, "comet"))).toBe(1);
  release();
  await settle(platform);
  for (const page of [replacement, pageOn("chess")])
    expect(await likenessOfStored(platform, page)).toBeGreaterThan(0.9);
});

test("pages catch up when the model comes or changes, and the old vectors are deleted", async () => {
  const { api, platform } = startVortal();
  const { model } = platform;
  platform.model = async () => undefined;
  await addRecords(api, "t", SUBJECTS.map(pageOn));
  const { topic, index } = await openTopic(platform, "t");
  expect(index.model).toBeUndefined();
  for (const id of ["first", "second"]) {
    platform.model = model;
    const { read } = await watchModel(platform, id);
    while (!(await backfill(platform, topic.id)));
    expect(read).toHaveLength(SUBJECTS.length);
    expect((await openTopic(platform, "t")).index.model).toBe(id);
  }
  const blobs = await collect(platform.blobs.list(indexFolder(topic.id)));
  expect(blobs.filter(({ key }) => key.includes("vectors"))).toHaveLength(1);
});

test("the model reads neither a page that came with its vector nor one in another language", async () => {
  const { platform } = startVortal();
  const { real, read } = await watchModel(platform);
  const page = pageOn("bees");
  const vector = { model: real.id, packed: packVector(await real.embedNow(openingOf(page))) };
  await store(platform, "t", [{ ...page, vector }, { id: "de", text: "Bienen", language: "de" }, pageOn("chess")]);
  await settle(platform);
  expect(read).toEqual([openingOf(pageOn("chess"))]);
  expect(await likenessOfStored(platform, page)).toBeGreaterThan(0.9);
});
