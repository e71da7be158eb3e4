import { withDescribedTerms } from "../lexicon/description.ts";
import type { Platform, Step } from "../ports/platform.ts";
import { Refusal } from "../text/refusal.ts";
import { getTopic } from "../topic/store.ts";
import type { Job } from "../work/job.ts";
import { ownTermsOf } from "./described.ts";
import type { SampleSets } from "./mine.ts";
import type { Proposal, TermLists } from "./proposal.ts";
import { indexedTexts, sampledTexts } from "./samples.ts";
import { type Neighbour, shortlist, weighByMeaning } from "./shortlist.ts";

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

export const expandStep: Step<{ terms: TermLists; texts: string[]; most: number }, Neighbour[]> = {
  name: "mining.analyse",
  unlimited: true,
  run: async ({ terms, texts, most }) => (await import("./expand.ts")).neighboursOf(terms, texts, most),
};

/** So many neighbours are weighed for each that is proposed. */
const CHOICE = 5;

export async function expandTerms(
  platform: Platform,
  terms: TermLists,
  texts: string[],
  limit: number,
): Promise<Proposal[]> {
  const neighbours = await platform.compute(expandStep, { terms, texts, most: CHOICE * limit });
  const model = await platform.model();
  return shortlist(model ? await weighByMeaning(model, terms, neighbours) : neighbours, limit);
}

export const expandJob: Job<
  TermLists & { samples: string[]; description: string; topic?: string; limit: number },
  Proposal
> = {
  name: "mining.expand",
  async step({ samples, topic, limit, ...given }, platform) {
    const texts = topic
      ? await indexedTexts(platform, (await getTopic(platform, topic)).id)
      : (await sampledTexts(platform, [samples])).flat();
    if (texts.length === 0) {
      throw new Refusal(
        topic ? `${topic} has no pages yet. Crawl it first, or give sample pages.` : "None of the pages could be read.",
      );
    }
    const terms = withDescribedTerms(given);
    // Once a topic has terms it takes none from its description, so those are proposed too.
    const described = terms === given ? [] : ownTermsOf(given.description);
    const all = [...described, ...(await expandTerms(platform, terms, texts, limit))];
    return { results: all.sort((a, b) => Number(a.list === "negative") - Number(b.list === "negative")) };
  },
};
