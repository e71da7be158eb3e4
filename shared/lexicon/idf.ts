import type { Word } from "../text/words.ts";
import { nodeOfWord, wordGraph } from "./graph.ts";

/** A word's inverse document frequency among WordNet's entries: 0 for a stop word, up to 11.7 for one that it lacks. */
export function idfOf({ hash, isStopWord }: Pick<Word, "hash" | "isStopWord">): number {
  if (isStopWord) return 0;
  const graph = wordGraph();
  const node = nodeOfWord(graph, hash);
  return Math.log(graph.synsets.length / (node < 0 ? 1 : 1 + graph.entries[node]!));
}
