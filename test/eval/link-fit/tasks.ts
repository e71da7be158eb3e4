import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { embedStep } from "../../../shared/adapters/model/inference.ts";
import { pageFeaturesOf } from "../../../shared/crawl/links/page-features.ts";
import { sketchOf } from "../../../shared/crawl/links/sketch.ts";
import { contentOf } from "../../../shared/page/page.ts";
import { parseHtml } from "../../../shared/page/read.ts";
import { openingOf } from "../../../shared/text/vector.ts";
import { wordsOf } from "../../../shared/text/words.ts";
import { matcherFor } from "../../../shared/topic/similarity.ts";
import { isAbout, readArticles } from "../subjects.ts";
import type { Task } from "./simulate.ts";

const SEEDS = 5;

const memo = <T extends {}>(memoMethod: (key: string) => T) => new LRUCache<string, T>({ max: 50_000, memoMethod });
const vectors = memo(async (text) => (await embedStep.run({ folder: process.env.VORTAL_MODEL!, texts: [text] }))[0]);
const pages = memo(async (url) => {
  const page = parseHtml(await (await fetch(url)).text(), url);
  return { ...contentOf(page), features: pageFeaturesOf(page) };
});

/** A crawl of each subject of the labelled web that `web` serves, from other seeds than the evaluation's. */
export async function tasksOf(data: string, web, subjects: string[]): Promise<Task[]> {
  const articles = readArticles(data);
  const hash = (id: string) => createHash("sha1").update(id).digest("hex");
  const tasks: Task[] = [];
  for (const subject of subjects) {
    const given = await web.ask("task", subject);
    const terms = { defining: [], positive: given.terms, negative: [], senses: {} };
    const urls = articles
      .filter((article) => isAbout(article, subject))
      .sort((a, b) => hash(a.id).localeCompare(hash(b.id)))
      .map(({ id }) => new URL(`/wiki/${id}`, given.seeds[0]).href);
    tasks.push({
      terms,
      vector: await vectors.memo(given.terms.join(", ")),
      seeds: urls.slice(SEEDS, 2 * SEEDS),
      onTopic: new Set(urls),
      budget: given.budget,
      has: () => true,
      sketch: async (text) => sketchOf(await vectors.memo(text)),
      async fetch(url) {
        const page = await pages.memo(url);
        const similarity = matcherFor(terms).similarity(wordsOf(page.title), wordsOf(page.text));
        return { features: page.features, similarity, vector: await vectors.memo(openingOf(page)) };
      },
    });
  }
  return tasks;
}
