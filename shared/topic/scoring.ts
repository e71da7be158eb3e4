import type { Content } from "../page/page.ts";
import type { Platform } from "../ports/platform.ts";
import { hashText } from "../text/hash.ts";
import { type Word, wordsOf } from "../text/words.ts";
import { scopeKeyOf, type Topic, type TopicDefinition } from "./definition.ts";
import { listMarks, type Mark } from "./marks.ts";
import { matcherFor, type Similarity, type TopicTerms } from "./similarity.ts";
import { nearest, type TermVector, termVectorOf } from "./term-vector.ts";

/** What a page's similarity is measured against: the topic's terms, and the pages that the user has marked. */
export interface TopicProfile {
  terms: TopicTerms;
  liked: TermVector[];
  disliked: TermVector[];
}

export interface Scoring {
  /** Changes whenever stored pages need scoring again. */
  version: string;
  profile: TopicProfile;
  /** By document id. */
  marks: Map<string, boolean>;
}

/** Every page is compared with the latest marks of each kind, up to this many. */
const EXAMPLES = 20;
/** Pages on one subject reach a cosine of about this without being alike. */
const CHANCE_COSINE = 0.3;
const ALIKE_COSINE = 0.7;

export function scoringFrom(topic: TopicDefinition, marks: Mark[]): Scoring {
  const { defining, positive, negative, senses, crawl } = topic;
  const terms = { defining, positive, negative, senses };
  const examples = (onTopic: boolean): TermVector[] =>
    marks
      .filter((mark) => mark.onTopic === onTopic)
      .slice(-EXAMPLES)
      .map((mark) => mark.profile);
  const verdicts = marks.map(({ id, onTopic }): [string, boolean] => [id, onTopic]);
  return {
    version: hashText(JSON.stringify([terms, crawl.threshold, scopeKeyOf(topic), verdicts])).toString(36),
    profile: { terms, liked: examples(true), disliked: examples(false) },
    marks: new Map(verdicts),
  };
}

export async function scoringOf(platform: Platform, topic: Topic): Promise<Scoring> {
  return scoringFrom(topic, await listMarks(platform, topic.id));
}

export function measure({ terms, liked, disliked }: TopicProfile, content: Content, words: Word[]): Similarity {
  const title = wordsOf(content.title);
  const similarity = matcherFor(terms).similarity(title, words);
  if (liked.length + disliked.length === 0) return similarity;
  const vector = termVectorOf(title.concat(words));
  const likeness = (examples: TermVector[]): number =>
    Math.min(Math.max((nearest(vector, examples) - CHANCE_COSINE) / (ALIKE_COSINE - CHANCE_COSINE), 0), 1);
  const sway = likeness(liked) - likeness(disliked);
  const { score } = similarity;
  return { ...similarity, score: sway > 0 ? score + (1 - score) * sway : score * (1 + sway) };
}
