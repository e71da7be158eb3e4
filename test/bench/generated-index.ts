import { writeBatch } from "../../shared/index/batch.ts";
import { finishIndexing } from "../../shared/index/catch-up.ts";
import type { Document } from "../../shared/index/document.ts";
import { publish } from "../../shared/index/inbox.ts";
import { liveDocuments } from "../../shared/index/manifest.ts";
import { readManifest } from "../../shared/index/reader.ts";
import { indexTask } from "../../shared/index/task.ts";
import { linkTextsOf } from "../../shared/page/link-texts.ts";
import type { Platform } from "../../shared/ports/platform.ts";
import { HOUR } from "../../shared/text/duration.ts";
import { ensureTopic } from "../../shared/topic/store.ts";
import { runNow } from "../../shared/work/run.ts";

const HOSTS = 100;
const BATCH = 1000;
const BATCHES_A_BUILD = 7;

const SYLLABLES =
  "ba be bi bo da de di do ka ke ki ko la le li lo ma me mi mo na ne ni no ra re ri ro ta te ti to".split(" ");
const WORDS = Array.from({ length: 200_000 }, (_, rank) =>
  [...(rank + 32).toString(32)].map((digit) => SYLLABLES[parseInt(digit, 32)]).join(""),
);

/** The words of the generated web, each as often as Zipf's law has it. */
export const generatedWords = () =>
  Array.from({ length: 1 << 20 }, (_, i) => WORDS[Math.floor(WORDS.length ** (i / (1 << 20))) - 1]);

const addressOf = (page: number) => `http://127.0.0.${1 + (page % HOSTS)}/${page}`;

/** What a crawl keeps of a page of the generated web: ten paragraphs of 34 words, with 20 links. */
export function generatedPage(draws: string[], number: number, pages: number): Document {
  let state = Math.imul(number + 1, 0x9e3779b1) | 1;
  const random = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return state >>> 0;
  };
  const words = (count: number) => {
    let text = draws[random() >>> 12];
    for (let at = 1; at < count; at++) text += ` ${draws[random() >>> 12]}`;
    return text;
  };
  const links = Array.from({ length: 20 }, (_, i) => ({
    url: addressOf(random() % pages),
    text: words(2),
    block: i >> 1,
  }));
  const blocks = Array.from({ length: 10 }, (_, i) => ({
    text: `${words(15)} ${links[2 * i].text} ${words(15)} ${links[2 * i + 1].text}.`,
    main: true,
  }));
  return {
    id: addressOf(number),
    url: addressOf(number),
    title: words(4),
    text: blocks.map(({ text }) => text).join("\n"),
    passages: [],
    links: linkTextsOf(links, blocks, []),
    aside: "",
    type: "other",
    relevance: 1,
    fingerprint: [random() | 0, random() | 0, random() | 0, random() | 0],
    storedAt: Date.now(),
  };
}

/** Indexes the generated web as a crawl would, but with nothing to fetch or parse. It goes on where it last stopped. */
export async function indexGenerated(platform: Platform, name: string, pages: number) {
  const { id } = await ensureTopic(platform, name);
  const draws = generatedWords();
  for (let from = liveDocuments(await readManifest(platform, id)); from < pages; from += BATCH) {
    const length = Math.min(BATCH, pages - from);
    const documents = Array.from({ length }, (_, at) => generatedPage(draws, from + at, pages));
    await publish(platform, id, { batch: await writeBatch(platform, id, documents), at: platform.now() });
    if (((from + BATCH) / BATCH) % BATCHES_A_BUILD === 0) await finishIndexing(platform, id);
  }
  await finishIndexing(platform, id);
  // Deletes what merges have replaced.
  await runNow({ ...platform, now: () => Date.now() + HOUR }, indexTask, id);
}
