import { nodeOfWord, wordGraph } from "../lexicon/graph.ts";
import { idfOf } from "../lexicon/idf.ts";
import type { Word } from "../text/words.ts";

/** The words that may tell which sense is meant: each once, at the place where it says most. */
export interface Context {
  nodes: number[];
  places: number[];
  weights: number[];
}

/** A word's weight falls with its distance from a mention to this power, as far as `REACH` words away. */
const FALL = 0.4;
const REACH = 60;
const NEARNESS = Float32Array.from({ length: REACH + 1 }, (_, distance) => Math.max(1, distance) ** -FALL);
/** These bound the cost of a long page. Its opening says what it is about, so that always counts, as if far away. */
const MOST_MENTIONS = 12;
const OPENING_WORDS = 150;
/** A word in more than one entry of a thousand, such as "home", has a lower IDF than this and counts for less. */
const FULL_WEIGHT_IDF = 7;
/** The summed squares of a long sentence's weights. Longer contexts are scaled to it, so that noise does not add up. */
const SENTENCE = 4;

/** By word node: its index in the context being gathered, plus one. */
let gathered: Int32Array | undefined;

function gather(words: readonly Word[], choose: (take: (place: number, weight: number) => void) => void): Context {
  const graph = wordGraph();
  gathered ??= new Int32Array(graph.entries.length);
  const indexOf = gathered;
  const { nodes, places, weights }: Context = { nodes: [], places: [], weights: [] };
  choose((place, weight) => {
    const node = words[place]!.isStopWord ? -1 : nodeOfWord(graph, words[place]!.hash);
    if (node < 0) return;
    if (indexOf[node] === 0) indexOf[node] = nodes.push(node);
    else if (weights[indexOf[node]! - 1]! >= weight) return;
    places[indexOf[node]! - 1] = place;
    weights[indexOf[node]! - 1] = weight;
  });
  let squares = 0;
  for (let at = 0; at < nodes.length; at++) {
    indexOf[nodes[at]!] = 0;
    weights[at]! *= Math.min(1, idfOf(words[places[at]!]!) / FULL_WEIGHT_IDF);
    squares += weights[at]! * weights[at]!;
  }
  const scale = Math.sqrt(Math.max(1, squares / SENTENCE));
  return { nodes, places, weights: weights.map((weight) => weight / scale) };
}

/** The words of a text around `mentions`, which are places in it. */
export function contextAround(words: readonly Word[], mentions: readonly number[]): Context {
  return gather(words, (take) => {
    for (let place = 0; place < Math.min(words.length, OPENING_WORDS); place++) take(place, NEARNESS[REACH]!);
    for (let at = 0; at < mentions.length; at += Math.ceil(mentions.length / MOST_MENTIONS)) {
      const mention = mentions[at]!;
      for (let place = Math.max(0, mention - REACH); place < Math.min(words.length, mention + REACH); place++) {
        take(place, NEARNESS[Math.abs(place - mention)]!);
      }
    }
  });
}

/** The other terms of a query or topic, all equally near. */
export function contextOfTerms(words: readonly Word[]): Context {
  return gather(words, (take) => {
    for (let place = 0; place < words.length; place++) take(place, 1);
  });
}
