import { scanWords, type Word } from "../text/words.ts";
import { allSynsets } from "./synset.ts";

let counted: { synsets: number; holding: Map<number, number> } | undefined;

function count(): NonNullable<typeof counted> {
  const holding = new Map<number, number>();
  let synsets = 0;
  for (const { words, gloss, examples } of allSynsets()) {
    const hashes = new Set<number>();
    scanWords([...words, gloss, ...examples].join(" "), ({ hash }) => hashes.add(hash));
    for (const hash of hashes) holding.set(hash, (holding.get(hash) ?? 0) + 1);
    synsets++;
  }
  return { synsets, holding };
}

/** A word's inverse document frequency among WordNet's entries: 0 for a stop word, up to 11.7 for one that it lacks. */
export function tellingOf({ hash, isStopWord }: Pick<Word, "hash" | "isStopWord">): number {
  if (isStopWord) return 0;
  counted ??= count();
  return Math.log(counted.synsets / (1 + (counted.holding.get(hash) ?? 0)));
}
