import type { Step } from "../ports/platform.ts";
import { Refusal } from "../text/refusal.ts";
import { getTopic } from "../topic/store.ts";
import type { Job } from "../work/job.ts";
import type { TermLists } from "./expand.ts";
import type { SampleSets } from "./mine.ts";
import type { Proposal } from "./proposal.ts";
import { indexedTexts, sampledTexts } from "./samples.ts";

export const mineStep: Step<{ texts: SampleSets<string[]>; limit: number }, Proposal[]> = {
  name: "mining.separate",
  unlimited: true,
  run: async ({ texts, limit }) => (await import("./mine.ts")).mineTerms(texts, limit),
};

export const mineJob: Job<SampleSets<string[]> & { limit: number }, Proposal> = {
  name: "mining.mine",
  async step(input, platform) {
    const sets = await sampledTexts(platform, [input.relevant, input.irrelevant, input.control]);
    const [relevant = [], irrelevant = [], control = []] = sets;
    if (relevant.length === 0) throw new Refusal("None of the relevant pages could be read.");
    const results = await platform.compute(mineStep, { texts: { relevant, irrelevant, control }, limit: input.limit });
    if (!results.some(({ list }) => list !== "negative")) {
      throw new Refusal("No word that the relevant pages share sets them apart. Give more of them, or longer ones.");
    }
    return { results };
  },
};

export const expandStep: Step<{ terms: TermLists; texts: string[]; limit: number }, Proposal[]> = {
  name: "mining.analyse",
  unlimited: true,
  run: async ({ terms, texts, limit }) => (await import("./expand.ts")).expandTerms(terms, texts, limit),
};

export const expandJob: Job<TermLists & { samples: string[]; topic?: string; limit: number }, Proposal> = {
  name: "mining.expand",
  async step({ samples, topic, limit, ...terms }, platform) {
    const texts = topic
      ? await indexedTexts(platform, (await getTopic(platform, topic)).id)
      : (await sampledTexts(platform, [samples])).flat();
    if (texts.length === 0) {
      throw new Refusal(
        topic ? `${topic} has no pages yet. Crawl it first, or give sample pages.` : "None of the pages could be read.",
      );
    }
    return { results: await platform.compute(expandStep, { terms, texts, limit }) };
  },
};
