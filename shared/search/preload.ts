import { setImmediate } from "node:timers/promises";
import { hasRoomToPreload, sizeCacheFor } from "../index/cache.ts";
import type { Snapshot } from "../index/snapshot.ts";
import { type Platform, perPlatform } from "../ports/platform.ts";
import { termAcross } from "../text/terms.ts";
import { wordsOf } from "../text/words.ts";
import { listTopics } from "../topic/store.ts";
import { openTopic } from "./open.ts";
import { plainQuery } from "./query/parse.ts";
import { maskedTerm } from "./ranking/phrase.ts";
import { planOf } from "./ranking/plan.ts";
import { occurrencesOf } from "./ranking/terms.ts";
import { findSpellings } from "./spelling/vocabulary.ts";

/** The list of a word that occurs less often is worked out in less time than a query takes. */
const COMMON_COUNT = 8;
const TEXT_BYTES_PER_WORD = 10;

/** The ids of the topics whose common words have been worked out. A later edition starts from those lists. */
const preparedOf = perPlatform(() => new Set<string>());

/** Works out what searches need of each common word, the commonest first. */
async function prepareCommonWords(platform: Platform, index: Snapshot): Promise<void> {
  if (!hasRoomToPreload(platform, "derived")) return;
  const common = (await findSpellings([index], () => true)).filter(({ count }) => count >= COMMON_COUNT);
  const termsIn = (text: string): string[] => wordsOf(text).map((word) => termAcross(word, index.languages));
  const forWords = (text: string): Promise<unknown>[] => [
    planOf(index, plainQuery(text, index.languages)),
    ...termsIn(text).map((term) => occurrencesOf(index, term)),
  ];
  const forPhrases = (text: string): Promise<unknown>[] => termsIn(text).map((term) => maskedTerm(index, term));
  // Phrases come second, since their masks are larger than all the rest.
  for (const prepare of [forWords, forPhrases]) {
    for (const { text } of common) {
      if (!hasRoomToPreload(platform, "derived") || platform.process.stopping.aborted) return;
      await Promise.all(prepare(text));
      // Queries are answered meanwhile.
      await setImmediate();
    }
  }
}

/**
 * Loads every topic's index into memory, as far as the cache has room, so that any query can be answered without
 * the store. It is for a node that only searches. A further call loads only what is new.
 */
export async function preloadIndexes(platform: Platform): Promise<void> {
  sizeCacheFor(platform, "search");
  const opened = await Promise.all((await listTopics(platform)).map(({ name }) => openTopic(platform, name)));
  const segments = opened.flatMap(({ index }) => index.segments);
  for (const segment of segments) await segment.preloadLists();
  const unprepared = opened.filter(({ topic }) => !preparedOf(platform).has(topic.id));
  const words = unprepared.reduce((sum, { index }) => sum + index.size * index.meanLength, 0);
  const preloadRest = async (): Promise<void> => {
    for (const segment of segments) await segment.preloadRest();
  };
  // All of the text lets searches outlast the store. A part of it is worth less than lists that are ready.
  if (hasRoomToPreload(platform, "passing", words * TEXT_BYTES_PER_WORD)) await preloadRest();
  for (const { topic, index } of unprepared) {
    await prepareCommonWords(platform, index);
    preparedOf(platform).add(topic.id);
  }
  await preloadRest();
}
