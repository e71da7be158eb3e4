import { findDocument } from "../index/reader.ts";
import type { Content } from "../page/page.ts";
import type { Platform } from "../ports/platform.ts";
import { Refusal } from "../text/refusal.ts";
import { normaliseUrl } from "../text/url.ts";
import type { Topic } from "../topic/definition.ts";
import { liftMark, listMarks, type Marked, markedOf, putMarks } from "../topic/marks.ts";
import { embeddingOf } from "../topic/measures.ts";
import { modelFor, scoringFrom } from "../topic/scoring.ts";
import { rescoreTopic } from "./control.ts";
import { laneOf } from "./lane/lane.ts";
import { readFromLane } from "./lane/load.ts";
import { analyseCopy } from "./visit/reading.ts";

/** A result, a page that is marked already, or any other page that the crawl has read. */
async function find(platform: Platform, topic: Topic, id: string): Promise<(Marked & { id: string }) | undefined> {
  const describe = async (content: Content): Promise<Marked> => {
    const model = await modelFor(platform, topic);
    return markedOf(content, model && (await embeddingOf(model, content)));
  };
  const document = await findDocument(platform, topic.id, id);
  if (document) return { ...(await describe(document)), id };
  const marked = (await listMarks(platform, topic.id)).find((mark) => mark.id === id);
  const url = normaliseUrl(id);
  if (marked || !url) return marked;
  const page = await readFromLane(
    platform,
    topic,
    (lanes) => laneOf(url, lanes),
    async (lane) => (await lane.find(url))?.visit?.page,
  );
  const analysed = page && (await analyseCopy({ platform, topic, scoring: scoringFrom(topic, []) }, url, page.copy));
  return analysed?.kind === "page" ? { ...(await describe(analysed.content)), id: page!.canonical ?? url } : undefined;
}

/** Marks a page on or off topic, or with null lifts its mark, and has the topic's verdicts revised. */
export async function markPage(platform: Platform, topic: Topic, id: string, onTopic: boolean | null): Promise<void> {
  if (onTopic === null) {
    for (const spelling of new Set([id, normaliseUrl(id) ?? id])) await liftMark(platform, topic.id, spelling);
  } else {
    const page = await find(platform, topic, id);
    if (!page)
      throw new Refusal(`"${topic.name}" has no result with the id ${id}, and has read no such page.`, "not-found");
    await putMarks(platform, topic.id, [{ ...page, onTopic, at: platform.now() }]);
  }
  await rescoreTopic(platform, topic);
}
