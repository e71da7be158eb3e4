import { LRUCache } from "lru-cache";
import { type Relation, type SynsetId, synsetOf } from "../lexicon/synset.ts";
import { wordsOf } from "../text/words.ts";
import type { Occurrence } from "./finder.ts";
import type { Clue } from "./judge.ts";
import { formsOf } from "./kin.ts";
import type { Meaning } from "./meaning.ts";
import type { Passage, Quotation } from "./passage.ts";
import { PhraseTable } from "./phrase-table.ts";

/** `linked` is any longer way through WordNet's pointers and glosses. */
type Tie = Relation | "exact" | "synonym" | "gloss" | "linked";

/** One reason for a verdict. */
export interface Evidence extends Quotation {
  term: string;
  /** What the phrase is to the sense. */
  relation: Tie;
  /** The key of the sense that it speaks for. Null for the term itself, which may be meant in any. */
  sense: string | null;
  /** False if that sense is an unwanted one. */
  supports: boolean;
}

/** For each term. */
const MOST = { occurrences: 4, clues: 5 };
/** How far before a clue the phrase that holds it may start. */
const LOOK_BACK = 3;

const ties = new LRUCache<SynsetId, PhraseTable<Tie>>({
  max: 500,
  memoMethod(id) {
    const table = new PhraseTable<Tie>();
    const add = (names: string[], tie: Tie): void => {
      for (const words of names.flatMap(formsOf)) table.add(words, tie);
    };
    const { words, pointers, gloss } = synsetOf(id);
    add(words, "synonym");
    for (const { relation, target } of pointers) add(synsetOf(target).words, relation);
    for (const word of wordsOf(gloss)) table.add([word], "gloss");
    return table;
  },
});

/** The longest phrase around a clue that WordNet ties directly to its sense, or else the clue's word alone. */
function phraseAround(passage: Passage, clue: Clue): { place: number; length: number; relation: Tie } {
  let best: ReturnType<typeof phraseAround> | undefined;
  const consider = (relation: Tie, place: number, length: number): void => {
    if (place + length > clue.place && length > (best?.length ?? 0)) best = { place, length, relation };
  };
  ties.memo(clue.sense.synset).scan(passage.words, consider, Math.max(0, clue.place - LOOK_BACK), clue.place + 1);
  return best ?? { place: clue.place, length: 1, relation: "linked" };
}

/** The first place of each different phrase that stands for the term, then the weightiest clues to its sense. */
export function evidenceFor(passage: Passage, { term }: Meaning, occurrences: Occurrence[], clues: Clue[]): Evidence[] {
  const shown = new Map<string, Evidence>();
  const show = (place: number, length: number, relation: Tie, sense: string | null, supports: boolean): void => {
    let stems = "";
    for (let at = place; at < place + length; at++) stems += `${passage.words[at]!.term} `;
    if (!shown.has(stems)) shown.set(stems, { term, relation, sense, supports, ...passage.quote(place, length) });
  };
  const exact = occurrences.find(({ through }) => !through);
  if (exact) show(exact.place, exact.length, "exact", null, true);
  for (const { place, length, through } of occurrences) {
    if (through && shown.size < MOST.occurrences) show(place, length, through.relation, through.sense.key, true);
  }
  for (const clue of clues.slice(0, MOST.clues)) {
    const { place, length, relation } = phraseAround(passage, clue);
    show(place, length, relation, clue.sense.key, clue.supports);
  }
  return [...shown.values()];
}
