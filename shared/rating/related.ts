import { irregularPlural } from "../lexicon/inflection.ts";
import {
  HYPERNYMS,
  HYPONYMS,
  type Relation,
  related,
  type Synset,
  type SynsetId,
  synsetOf,
} from "../lexicon/synset.ts";
import { type Word, wordsOf } from "../text/words.ts";

/** The ways in which a phrase may stand for a term. `part` is any meronym or holonym. */
export type RelationKind = "synonym" | "hyponym" | "hypernym" | "part";

export interface RelatedSynset {
  synset: Synset;
  kind: RelationKind;
  relation: Relation | "synonym";
}

const PARTS: Relation[] = [
  "part meronym",
  "member meronym",
  "substance meronym",
  "part holonym",
  "member holonym",
  "substance holonym",
];

/** The synset itself and its relatives of the given kinds. Hyponyms come last, nearest first, and may be thousands. */
export function* relatedSynsets(id: SynsetId, kinds: readonly RelationKind[]): Generator<RelatedSynset> {
  if (kinds.includes("synonym")) yield { synset: synsetOf(id), kind: "synonym", relation: "synonym" };
  const paths = [
    ["hypernym", HYPERNYMS, 1],
    ["part", PARTS, 1],
    ["hyponym", HYPONYMS, Infinity],
  ] as const;
  for (const [kind, relations, depth] of paths) {
    if (!kinds.includes(kind)) continue;
    for (const { synset, relation } of related(id, relations, depth)) yield { synset, kind, relation };
  }
}

/** The ways in which a name is found in a text. Stemming covers all but an irregular plural. */
export function formsOf(name: string): Word[][] {
  return [name, irregularPlural(name) ?? ""].map(wordsOf).filter((words) => words.length > 0);
}
