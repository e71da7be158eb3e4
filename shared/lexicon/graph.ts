import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { compileGraph } from "./compile.ts";
import { decodeGraph, GRAPH_FILE, type Graph, slotOf } from "./graph-format.ts";

let loaded: Graph | undefined;

function load(): Graph {
  const built = new URL(import.meta.url.endsWith(".ts") ? "../../dist" : ".", import.meta.url);
  const path = join(process.env.VORTAL_WORDNET_DIR || fileURLToPath(built), GRAPH_FILE);
  // Source that is run before any build has no file to read.
  return existsSync(path) ? decodeGraph(readFileSync(path)) : compileGraph();
}

export function wordGraph(): Graph {
  loaded ??= load();
  return loaded;
}

/** -1 for a word that WordNet never uses. */
export const nodeOfWord = ({ slots }: Graph, hash: number): number => slots[slotOf(slots, hash) + 1]! - 1;

export function nodeOfSynset({ synsets, degrees }: Graph, id: number): number {
  let low = 0;
  for (let high = synsets.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (synsets[middle]! < id) low = middle + 1;
    else high = middle;
  }
  return degrees.length - synsets.length + low;
}
