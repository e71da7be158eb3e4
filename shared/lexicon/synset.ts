import { LRUCache } from "lru-cache";
import { allDataLines, dataLine, PARTS_OF_SPEECH, type PartOfSpeech } from "./dictionary.ts";

/** By WordNet's pointer symbol. Each names what the target is to the source. */
const RELATIONS = {
  "@": "hypernym",
  "@i": "instance hypernym",
  "~": "hyponym",
  "~i": "instance",
  "%p": "part meronym",
  "%m": "member meronym",
  "%s": "substance meronym",
  "#p": "part holonym",
  "#m": "member holonym",
  "#s": "substance holonym",
  ";c": "domain",
  "-c": "domain term",
  ";r": "region",
  "-r": "region term",
  ";u": "usage",
  "-u": "usage term",
  "+": "derivation",
  "\\": "pertainym",
  "<": "participle",
  "=": "attribute",
  "&": "similar",
  "^": "see also",
  $: "verb group",
  "*": "entailment",
  ">": "cause",
  "!": "antonym",
} as const;
export type Relation = (typeof RELATIONS)[keyof typeof RELATIONS];

export const HYPERNYMS: readonly Relation[] = ["hypernym", "instance hypernym"];
export const HYPONYMS: readonly Relation[] = ["hyponym", "instance"];

/** Its offset in its file, times four, plus the place of its part of speech. */
export type SynsetId = number;

/** One meaning, and the words that share it. */
export interface Synset {
  id: SynsetId;
  pos: PartOfSpeech;
  /** WordNet's lexicographer file, from 0 to 44: 5 holds animals, 6 artifacts, 15 places, 18 people. */
  category: number;
  /** As written, such as "Alaska Range". */
  words: string[];
  /** The definition, without its examples. */
  gloss: string;
  examples: string[];
  pointers: { relation: Relation; target: SynsetId }[];
}

const PLACE_OF_LETTER: Record<string, number> = { n: 0, v: 1, a: 2, s: 2, r: 3 };

export const synsetId = (letter: string, offset: string): SynsetId => Number(offset) * 4 + PLACE_OF_LETTER[letter]!;

function parseSynset(line: string): Synset {
  const bar = line.indexOf(" | ");
  const fields = line.slice(0, bar).split(" ");
  const id = synsetId(fields[2]!, fields[0]!);
  const wordsEnd = 4 + 2 * Number.parseInt(fields[3]!, 16);
  const words: string[] = [];
  // An adjective may be marked with where it can stand, as in "galore(ip)".
  for (let at = 4; at < wordsEnd; at += 2) words.push(fields[at]!.replace(/\(\w+\)$/, "").replaceAll("_", " "));
  const pointers: Synset["pointers"] = [];
  for (let at = wordsEnd + 1; pointers.length < Number(fields[wordsEnd]); at += 4) {
    const relation = RELATIONS[fields[at] as keyof typeof RELATIONS];
    pointers.push({ relation, target: synsetId(fields[at + 2]!, fields[at + 1]!) });
  }
  const [gloss, ...quoted] = line.slice(bar + 3).split(/[;:] *"/);
  const examples = quoted.map((example) => example.split('"')[0]!.trim());
  return {
    id,
    pos: PARTS_OF_SPEECH[id & 3]!,
    category: Number(fields[1]),
    words,
    gloss: gloss!.trim(),
    examples,
    pointers,
  };
}

const recent = new LRUCache<SynsetId, Synset>({
  max: 20_000,
  memoMethod: (id) => parseSynset(dataLine(PARTS_OF_SPEECH[id & 3]!, id >>> 2)),
});

export const synsetOf = (id: SynsetId): Synset => recent.memo(id);

/** Parses all of WordNet, which takes about a second. */
export function* allSynsets(): Generator<Synset> {
  for (const pos of PARTS_OF_SPEECH) for (const line of allDataLines(pos)) yield parseSynset(line);
}

/** The synsets up to `depth` steps from `start` along `relations`, nearest first. */
export function* related(
  start: SynsetId,
  relations: readonly Relation[],
  depth = 1,
): Generator<{ synset: Synset; relation: Relation; distance: number }> {
  const distances = new Map([[start, 0]]);
  for (const [id, distance] of distances) {
    if (distance === depth) return;
    for (const { relation, target } of synsetOf(id).pointers) {
      if (!relations.includes(relation) || distances.has(target)) continue;
      distances.set(target, distance + 1);
      yield { synset: synsetOf(target), relation, distance: distance + 1 };
    }
  }
}
