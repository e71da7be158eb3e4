import { chanceOfMeaning, type Sense } from "../lexicon/senses.ts";
import { type Word, wordsOf } from "../text/words.ts";
import type { Meaning } from "./meaning.ts";
import { PhraseTable } from "./phrase-table.ts";
import { formsOf, type RelatedSynset, type RelationKind, relatedSynsets } from "./related.ts";

/** A place where a text holds a term, or a phrase that stands for it. */
export interface Occurrence {
  /** The term's index. */
  term: number;
  place: number;
  length: number;
  /** Absent for the term itself. */
  through?: RelatedSynset & { sense: Sense };
  /** The chance that the phrase means what is wanted. "Swift" is seldom the bird. */
  chance: number;
}

interface Entry extends Pick<Occurrence, "term" | "through"> {
  name: string;
  /** How surely the sense behind it is wanted. */
  sureness: number;
  /** By spelling: a stem that fits "bunting" fits "bunt" too. */
  chances?: Map<string, number>;
}

/** Shared by all the terms. "Bird" has 900 synsets below it, and "animal" 4,000. */
const MOST_RELATED = 12_000;
const MOST_RELATED_A_SENSE = 5000;
const LEAST_CHANCE = 0.2;

/** "He" is helium and "A battery" a kind of battery, but in lower case they cannot be told from everyday words. */
const isDistinct = (words: Word[]): boolean => !words[0]!.isStopWord && words.some(({ folded }) => folded.length > 2);

const stemsOf = (words: Word[]): string => words.map(({ term }) => term).join(" ");

/** Finds terms in texts, as they are and through related words in WordNet. */
export class TermFinder {
  readonly #table = new PhraseTable<Entry>();

  constructor(meanings: readonly Meaning[], kinds: readonly RelationKind[]) {
    const likely = meanings.map(({ wanted }) => [...wanted].filter(([, sureness]) => sureness >= LEAST_CHANCE));
    const mostRelated = Math.min(MOST_RELATED_A_SENSE, MOST_RELATED / likely.flat().length);
    meanings.forEach(({ term: name }, term) => {
      const exact = new Set<string>();
      // The stemmer leaves the "s" on "VLCCs" and "CPUs".
      const plural = /[A-Z]{2}$|\b[^aeiouy\W\d]{3,}$/.test(name) ? [wordsOf(`${name}s`)].filter(isDistinct) : [];
      for (const words of [wordsOf(name), ...plural, ...likely[term]!.flatMap(([{ lemma }]) => formsOf(lemma))]) {
        if (!exact.has(stemsOf(words))) this.#table.add(words, { term, name, sureness: 1 });
        exact.add(stemsOf(words));
      }
      const isNew = (words: Word[]): boolean => isDistinct(words) && !exact.has(stemsOf(words));
      for (const [sense, sureness] of likely[term]!) {
        let count = 0;
        for (const related of relatedSynsets(sense.synset, kinds)) {
          if (count++ > mostRelated) break;
          const through = { ...related, sense };
          for (const name of related.synset.words) {
            for (const words of formsOf(name).filter(isNew)) this.#table.add(words, { term, through, name, sureness });
          }
        }
      }
    });
  }

  /** In the text's order. Where a term's related words overlap, as "golden eagle" and "eagle" do, the first and longest counts. */
  find(words: readonly Word[]): Occurrence[] {
    const found: Occurrence[] = [];
    const lastRelated = new Map<number, Occurrence>();
    this.#table.scan(words, (entry, place, length) => {
      const { term, through } = entry;
      const chance = entry.sureness * chanceOf(entry, length === 1 ? words[place]!.folded : entry.name);
      if (chance < LEAST_CHANCE) return;
      const next = { term, place, length, through, chance };
      const last = through && lastRelated.get(term);
      if (!last || place >= last.place + last.length) {
        found.push(next);
        if (through) lastRelated.set(term, next);
      } else if (place === last.place && (length - last.length || chance - last.chance) > 0) Object.assign(last, next);
    });
    return found;
  }
}

function chanceOf(entry: Entry, spelling: string): number {
  if (!entry.through) return 1;
  entry.chances ??= new Map();
  if (!entry.chances.has(spelling)) entry.chances.set(spelling, chanceOfMeaning(spelling, entry.through.synset.id));
  return entry.chances.get(spelling)!;
}
