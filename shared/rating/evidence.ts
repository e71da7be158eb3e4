import { LRUCache } from "lru-cache";
import { type Relation, type SynsetId, synsetOf } from "../lexicon/synset.ts";
import { wordsOf } from "../text/words.ts";
import type { CueWord } from "./disambiguator.ts";
import type { Occurrence } from "./finder.ts";
import type { Meaning } from "./meaning.ts";
import type { Passage, Quotation } from "./passage.ts";
import { PhraseTable } from "./phrase-table.ts";
import { formsOf } from "./related.ts";

/** `linked` is any longer way through WordNet. `likeness` is a context that the sentence model finds like a gloss. */
type Tie = Relation | "exact" | "synonym" | "gloss" | "linked" | "likeness";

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
const MOST = { occurrences: 4, cues: 5 };
/** How far before a cue the phrase that holds it may start. */
const LOOK_BACK = 3;

/** Words quoted on either side of the term, to show the context that was compared. */
const LIKENESS_REACH = 3;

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

/** The longest phrase around a cue that WordNet ties directly to its sense, or else the cue's word alone. */
function phraseAround(passage: Passage, cue: CueWord): { place: number; length: number; relation: Tie } {
  let best: ReturnType<typeof phraseAround> | undefined;
  const consider = (relation: Tie, place: number, length: number): void => {
    if (place + length > cue.place && length > (best?.length ?? 0)) best = { place, length, relation };
  };
  ties.memo(cue.sense.synset).scan(passage.words, consider, Math.max(0, cue.place - LOOK_BACK), cue.place + 1);
  return best ?? { place: cue.place, length: 1, relation: "linked" };
}

/** That the context of the term at `mention` is like the gloss of a sense. */
export function evidenceOfContext(
  passage: Passage,
  { term }: Meaning,
  mention: number,
  { sense, supports }: Pick<CueWord, "sense" | "supports">,
): Evidence {
  const { place, length } = passage.around(mention, LIKENESS_REACH);
  return { term, relation: "likeness", sense: sense.key, supports, ...passage.quote(place, length) };
}

/** The first place of each different phrase that stands for the term, then the weightiest cues to its sense. */
export function evidenceFor(
  passage: Passage,
  { term }: Meaning,
  occurrences: Occurrence[],
  cues: CueWord[],
): Evidence[] {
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
  for (const cue of cues.slice(0, MOST.cues)) {
    const { place, length, relation } = phraseAround(passage, cue);
    show(place, length, relation, cue.sense.key, cue.supports);
  }
  return [...shown.values()];
}
