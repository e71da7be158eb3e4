import { withDescribedTerms } from "../lexicon/description.ts";
import type { SentenceModel } from "../ports/model.ts";
import type { Platform } from "../ports/platform.ts";
import { readRecord, writeRecord } from "../ports/records.ts";
import type { Key } from "../ports/table.ts";
import { hashText } from "../text/hash.ts";
import { packVector, unpackVector } from "../text/vector.ts";
import { scopeKeyOf, type Topic, type TopicDefinition } from "./definition.ts";
import { listMarks, type Mark } from "./marks.ts";
import type { Measuring } from "./measures.ts";
import type { TopicTerms } from "./senses.ts";
import { isSiteSearch } from "./site-search.ts";

/** What a page is measured against. */
export interface TopicProfile extends Measuring {
  /** The topic in words: its description and the terms that it wants. Empty for a site search. */
  text: string;
  /** The meaning of `text`, and the id of the model that gave it. Only that model's vectors count. */
  vector?: Float32Array;
  model?: string;
}

export interface Scoring {
  /** Changes whenever verdicts need revising. */
  version: string;
  /** Changes whenever stored pages must be read again for that. */
  measuring: string;
  profile: TopicProfile;
  /** By document id, oldest first. */
  marks: Map<string, Mark>;
}

const versionOf = (...parts: unknown[]): string => hashText(JSON.stringify(parts)).toString(36);

/** A focused topic with no terms takes them from its description. */
export function termsOfTopic(topic: TopicDefinition): TopicTerms {
  const { defining, positive, negative, senses } = isSiteSearch(topic) ? topic : withDescribedTerms(topic);
  return { defining, positive, negative, senses };
}

/** The scoring by words alone. */
export function scoringFrom(topic: TopicDefinition, marks: Mark[]): Scoring {
  const { description, seeds, crawl } = topic;
  const isFocused = !isSiteSearch(topic);
  const measuring = { terms: termsOfTopic(topic), withWords: isFocused || marks.length > 0 };
  const text = isFocused
    ? [description, [...topic.defining, ...topic.positive].join(", ")].filter(Boolean).join(" ")
    : "";
  const verdicts = marks.map(({ id, onTopic }) => [id, onTopic]);
  return {
    version: versionOf(measuring, scopeKeyOf(topic), text, isFocused && seeds, crawl.threshold, verdicts),
    measuring: versionOf(measuring, scopeKeyOf(topic)),
    profile: { ...measuring, text },
    marks: new Map(marks.map((mark) => [mark.id, mark])),
  };
}

/** A site search has no use for the model here. */
export const modelFor = async (platform: Platform, topic: TopicDefinition): Promise<SentenceModel | undefined> =>
  isSiteSearch(topic) ? undefined : platform.model();

export async function withMeaning(scoring: Scoring, model: SentenceModel | undefined): Promise<Scoring> {
  if (!model) return scoring;
  const vector = unpackVector(packVector(await model.embedNow(scoring.profile.text)));
  const profile = { ...scoring.profile, vector, model: model.id };
  return { ...scoring, profile, version: versionOf(scoring.version, model.id) };
}

export const topicVectorKey = (topicId: string): Key => ({ pk: "topic-vector", sk: topicId });

/** The topic's vector is stored, so that a process without the model still judges by the vectors that pages have. */
export async function scoringOf(platform: Platform, topic: Topic): Promise<Scoring> {
  const byWords = scoringFrom(topic, await listMarks(platform, topic.id));
  if (isSiteSearch(topic)) return byWords;
  const key = topicVectorKey(topic.id);
  const stored = await readRecord<{ text: string; model: string; packed: string }>(platform.table, key);
  const scoring = await withMeaning(byWords, await platform.model());
  const { text, model, vector } = scoring.profile;
  if (vector) {
    if (stored?.text !== text || stored.model !== model)
      await writeRecord(platform.table, key, { text, model, packed: packVector(vector) });
    return scoring;
  }
  if (stored?.text !== text) return scoring;
  return { ...scoring, profile: { ...scoring.profile, model: stored.model, vector: unpackVector(stored.packed) } };
}
