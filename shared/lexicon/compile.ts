import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { mixBits } from "../text/hash.ts";
import { type Word, wordsOf } from "../text/words.ts";
import { encodeGraph, GRAPH_FILE, type Graph, NODE_BITS, SLOTS, slotOf } from "./graph-format.ts";
import { irregularVerbForms } from "./inflection.ts";
import { allSynsets, type Synset } from "./synset.ts";

/** Halving or doubling any of these moves accuracy by under a point. */
const WEIGHTS = { pointer: 150, name: 150, gloss: 100, partOfName: 50, example: 50 };
/** The inverse document frequency of a word whose edges have just these weights. Commoner words get less. */
const USUAL_IDF = 7;

/** A word or a pair of words by its hash, and its place in a synset's entry. */
type Entry = Map<number, keyof typeof WEIGHTS>;

const pairHash = (first: Word, second: Word): number => mixBits(Math.imul(first.hash, 31) + second.hash);

/** Reads each synset's entry. A pair counts only if it is in some name, so that "power line" leads to the cable. */
function readEntries(synsets: Synset[]): { entries: Entry[]; pairs: Set<number> } {
  const pairs = new Set<number>();
  const read = (entry: Entry, words: Word[], place: keyof typeof WEIGHTS): void => {
    words.forEach((word, at) => {
      if (word.isStopWord) return;
      if (!entry.has(word.hash)) entry.set(word.hash, place);
      if (at === 0 || words[at - 1]!.isStopWord) return;
      const pair = pairHash(words[at - 1]!, word);
      if (place === "partOfName") pairs.add(pair);
      if (pairs.has(pair) && !entry.has(pair)) entry.set(pair, place);
    });
  };
  const entries = synsets.map((synset) => {
    const entry: Entry = new Map();
    for (const name of synset.words.map(wordsOf)) {
      read(entry, name, "partOfName");
      const whole = name.length === 2 ? pairHash(name[0]!, name[1]!) : name[0]!.hash;
      if (name.length <= 2 && entry.has(whole)) entry.set(whole, "name");
    }
    return entry;
  });
  synsets.forEach(({ gloss, examples }, at) => {
    read(entries[at]!, wordsOf(gloss), "gloss");
    for (const example of examples) read(entries[at]!, wordsOf(example), "example");
  });
  return { entries, pairs };
}

type EdgeVisitor = (from: number, to: number, weight: number) => void;

/** Lays out the edges that `visitAll` gives, both ways round. */
function adjacency(nodes: number, visitAll: (visit: EdgeVisitor) => void): Pick<Graph, "starts" | "edges" | "degrees"> {
  const given: number[] = [];
  const starts = new Int32Array(nodes + 1);
  visitAll((from, to, weight) => {
    given.push(from, to, weight);
    starts[from]!++;
    starts[to]!++;
  });
  for (let node = 1; node <= nodes; node++) starts[node]! += starts[node - 1]!;
  const edges = new Int32Array(starts[nodes]!);
  const degrees = new Int32Array(nodes);
  const place: EdgeVisitor = (from, to, weight) => {
    edges[--starts[from]!] = to | (weight << NODE_BITS);
    degrees[from]! += weight;
  };
  for (let at = 0; at < given.length; at += 3) {
    place(given[at]!, given[at + 1]!, given[at + 2]!);
    place(given[at + 1]!, given[at]!, given[at + 2]!);
  }
  return { starts, edges, degrees };
}

/** Reads all of WordNet, which takes seconds. The build does it once, for every process to come. */
export function compileGraph(): Graph {
  const synsets = [...allSynsets()].sort((a, b) => a.id - b.id);
  const { entries, pairs } = readEntries(synsets);
  const counts = new Map<number, number>();
  for (const entry of entries) for (const hash of entry.keys()) counts.set(hash, (counts.get(hash) ?? 0) + 1);
  const words = [...counts.keys()].filter((hash) => !pairs.has(hash));
  const nodeOfHash = new Map([...words, ...pairs].map((hash, node) => [hash, node]));
  const nodeOfSynset = new Map(synsets.map(({ id }, at) => [id, nodeOfHash.size + at]));
  const slots = new Int32Array(2 * SLOTS);
  for (const hash of words) slots.set([hash, nodeOfHash.get(hash)! + 1], slotOf(slots, hash));
  // Glosses say "go" and examples say "went", which would pass for a rare word.
  const pastForms = new Set(
    irregularVerbForms()
      .flatMap(wordsOf)
      .map(({ hash }) => hash),
  );
  const edges = adjacency(nodeOfHash.size + synsets.length, (visit) => {
    synsets.forEach(({ pointers }, at) => {
      const node = nodeOfHash.size + at;
      for (const [hash, place] of entries[at]!) {
        if (place === "example" && pastForms.has(hash)) continue;
        const idf = place === "name" ? USUAL_IDF : Math.log(synsets.length / (1 + counts.get(hash)!));
        visit(node, nodeOfHash.get(hash)!, Math.ceil(WEIGHTS[place] * (idf / USUAL_IDF) ** 2));
      }
      // Most pointers have a twin that points back. "Trade name" and "slang" tie together things that share nothing.
      const targets = pointers.filter(({ relation }) => !relation.startsWith("usage")).map(({ target }) => target);
      for (const target of new Set(targets.map((id) => nodeOfSynset.get(id)!))) {
        if (target < node) visit(node, target, WEIGHTS.pointer);
      }
    });
  });
  return {
    slots,
    entries: Int32Array.from(words, (hash) => counts.get(hash)!),
    synsets: Int32Array.from(synsets, ({ id }) => id),
    ...edges,
  };
}

export function writeGraph(folder: string): Promise<void> {
  return writeFile(join(folder, GRAPH_FILE), encodeGraph(compileGraph()));
}
