import { readIdentity } from "../fetch/identity.ts";
import { loadSource } from "../fetch/load-sources.ts";
import type { SourceFailure, UrlSource } from "../fetch/source.ts";
import { Classifier } from "../topic/classifier.ts";
import type { TopicDefinition } from "../topic/definition.ts";
import { embeddingOf } from "../topic/measures.ts";
import { alone, FOR_RANKING, isOnTopic, relevance } from "../topic/relevance.ts";
import { modelFor, scoringFrom, withMeaning } from "../topic/scoring.ts";
import type { Job } from "../work/job.ts";
import { analysePage } from "./visit/analyse.ts";
import { type Description, describePage } from "./visit/describe.ts";

export interface Trial extends Description {
  id: string;
  onTopic: boolean;
  /** It holds a defining term. */
  defined: boolean;
  relevance: number;
  threshold: number;
}

/** How a draft topic would classify a page, by its terms and description alone. */
export const trialJob: Job<
  { definition: TopicDefinition; source: UrlSource; owner?: string },
  Trial | SourceFailure,
  number
> = {
  name: "crawl.trial",
  async step({ definition, source, owner }, platform) {
    const { url } = source;
    const model = await modelFor(platform, definition);
    const { profile } = await withMeaning(scoringFrom(definition, []), model);
    const analysed = await loadSource(platform, source, {
      render: definition.crawl.render,
      identity: owner ? await readIdentity(platform, owner, definition.crawl.proxy) : { proxy: definition.crawl.proxy },
      async read(raw) {
        const page = await platform.compute(analysePage, { raw, profile });
        if (page.kind !== "page") return page;
        return { ...page, description: await platform.compute(describePage, { raw, terms: profile.terms }) };
      },
    });
    if (analysed === "busy") return { results: [{ id: url, error: "the host is busy; try again in a moment" }] };
    if ("error" in analysed) return { results: [analysed] };
    if (analysed.kind !== "page") return { results: [{ id: url, error: analysed.reason }] };
    const { threshold } = definition.crawl;
    const embedding = model && (await embeddingOf(model, analysed.content));
    const factors = alone(new Classifier(profile, [], []).similarityOf({ ...analysed, embedding }));
    const verdict = { onTopic: isOnTopic(factors, threshold), defined: analysed.similarity.defined, threshold };
    return { results: [{ id: url, ...analysed.description, relevance: relevance(factors, FOR_RANKING), ...verdict }] };
  },
};
