import { mapConcurrently } from "../../work/concurrently.ts";
import { linkModelOf, trainingOf } from "../lane/load.ts";
import { trainingSetOf } from "../lane/training.ts";
import { analyseCopy } from "../visit/reading.ts";
import type { CrawlSession } from "./session.ts";

const PAGES_AT_ONCE = 64;

/**
 * Gives a lane a link model for new terms, trained on the copies of its seeds and of the classifier's sample, in the
 * order in which they were fetched. A link that none of them mentions keeps its features.
 */
export async function retrainLinkModel(session: CrawlSession): Promise<void> {
  const { lane, topic, scoring } = session;
  const { examples, sample } = trainingSetOf(lane, topic, scoring);
  const seeds = [...lane.urls.values()].filter(({ depth, visit }) => depth === 0 && visit?.page);
  const pages = [...new Set([...seeds, ...examples.values(), ...sample])]
    .filter(({ url }) => lane.owns(url))
    .sort((a, b) => Math.sign(a.depth) - Math.sign(b.depth) || a.visit!.page!.firstAt - b.visit!.page!.firstAt);
  const unread = new Set(pages.map(({ url }) => url));
  const isOpen = (url: string): boolean => unread.has(url) || (lane.urls.has(url) && !lane.urls.get(url)!.visit);
  const model = linkModelOf(scoring.profile);
  for (let start = 0; start < pages.length; start += PAGES_AT_ONCE) {
    const part = pages.slice(start, start + PAGES_AT_ONCE);
    const analyses = await mapConcurrently(part, 16, ({ url, visit }) => analyseCopy(session, url, visit!.page!.copy));
    part.forEach((record, at) => {
      const analysed = analyses[at]!;
      unread.delete(record.url);
      if (analysed.kind === "page") model.learn(model.exampleOf(record, analysed.features!), isOpen);
    });
  }
  for (const url of lane.urls.keys()) {
    const link = model.featuresOf(url) ? undefined : lane.model!.saveLink(url);
    if (link) model.restoreLink(url, link);
    if (model.featuresOf(url)) model.rescore(url);
  }
  lane.model = model;
  await session.checkpoint(trainingOf(topic, scoring.profile));
}
