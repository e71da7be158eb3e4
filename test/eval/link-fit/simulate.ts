import { LinkModel } from "../../../shared/crawl/links/model.ts";
import type { TrainingExample } from "../../../shared/crawl/links/scorer.ts";
import type { TopicTerms } from "../../../shared/topic/senses.ts";
import type { Row } from "./regression.ts";

export interface Task {
  terms: TopicTerms;
  vector?: Float32Array;
  seeds: string[];
  onTopic: Set<string>;
  budget: number;
  has(url: string): boolean;
  fetch(url: string): Promise<Omit<TrainingExample, "url" | "isSeed">>;
  sketch(text: string): Promise<string>;
}

const UNDER_WAY = 4;
const ANCHORS_A_PAGE = 64;
const FRONTIERS = 10;

/** All of a frontier's best 50 links, and ever fewer of the rest. */
const isSampled = (rank: number) => rank < 50 || rank % Math.ceil((rank / 40) ** 1.3) === 0;

/** Crawls in memory with the real link model. It gives what was fetched, and the signals seen on the way. */
export async function simulate(task: Task) {
  const model = new LinkModel(task.terms, task.vector);
  const [queue, fetched, waiting] = [[...task.seeds], new Set<string>(), new Map<string, number>()];
  const [pages, frontiers]: [Row[], Row[][]] = [[], []];
  const update = (urls: Iterable<string>) => {
    for (const url of urls) if (!queue.includes(url)) waiting.set(url, model.priorityOf(url));
  };
  while (queue.length > 0 && pages.length < task.budget) {
    const url = queue.shift()!;
    const example = { url, isSeed: task.seeds.includes(url), ...(await task.fetch(url)) };
    if (!example.isSeed) pages.push({ signals: model.scorer.pageSignalsOf(example), onTopic: task.onTopic.has(url) });
    fetched.add(url);
    update(model.learn(example, (link) => task.has(link) && !fetched.has(link)));
    const sketches: [string, string][] = [];
    for (const text of model.textsToEmbed(ANCHORS_A_PAGE)) sketches.push([text, await task.sketch(text)]);
    update(model.learnTexts(sketches));
    const ranked = [...waiting.keys()].sort((a, b) => waiting.get(b)! - waiting.get(a)!);
    if (pages.length % Math.ceil(task.budget / FRONTIERS) === 1) {
      const sample = ranked.filter((_, rank) => isSampled(rank));
      frontiers.push(
        sample.map((link) => ({
          signals: model.scorer.signalsOf(model.featuresOf(link)!),
          onTopic: task.onTopic.has(link),
        })),
      );
    }
    for (const next of ranked.slice(0, Math.max(0, UNDER_WAY - queue.length))) {
      queue.push(next);
      waiting.delete(next);
    }
  }
  return { pages, frontiers };
}
