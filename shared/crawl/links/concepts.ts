import { LRUCache } from "lru-cache";
import { sensesOf } from "../../lexicon/senses.ts";
import { HYPERNYMS, type Relation, related, type SynsetId, synsetOf } from "../../lexicon/synset.ts";
import { distinct, slotOf, slotsOf } from "./slots.ts";

/** What WordNet knows of the thing that a link or a title names. Each list holds slots. */
export interface Concept {
  /** Its synonyms and definition. */
  gloss: number[];
  /** The names of what it is a kind of, two steps up. */
  broader: number[];
  /** The classes that it falls in: itself, what it is a kind or a part of, and its field. */
  classes: number[];
  /** One named thing, such as Paris. */
  isInstance: boolean;
}

/** A phrase read as a noun of WordNet. */
export interface NounSense {
  synset: SynsetId;
  /** How often WordNet's tagged texts use the phrase. Absent where only its head is known: "tern" of "Inca tern". */
  uses?: number;
}

/** What names that WordNet lacks have in common, so that the crawl can learn how they pay off too. */
export const UNKNOWN: Concept = { gloss: [], broader: [], classes: [slotOf(-1)], isInstance: false };

const FIELDS: readonly Relation[] = ["domain", "region", "part holonym"];
const MOST_SENSES = 6;
/** Anything longer is a headline, whose last noun is not its subject. */
const MOST_WORDS = 6;

export const classOf = (synset: SynsetId): number => slotOf(synset);

/** It cannot outgrow WordNet's nouns. */
const concepts = new Map<SynsetId, Concept>();

function conceptOf(id: SynsetId): Concept {
  const known = concepts.get(id);
  if (known) return known;
  const synset = synsetOf(id);
  const above = [...related(id, HYPERNYMS, Infinity)];
  const nearest = [synset, ...above.slice(0, 2).map((step) => step.synset)];
  const fields = nearest.flatMap(({ pointers }) => pointers.filter(({ relation }) => FIELDS.includes(relation)));
  const ancestors = [...above, ...related(id, ["part holonym"], 3)].map((step) => step.synset.id);
  const concept = {
    gloss: distinct(slotsOf(`${synset.words} ${synset.gloss}`)),
    broader: distinct(above.flatMap((step) => (step.distance <= 2 ? slotsOf(step.synset.words.join()) : []))),
    classes: distinct([id, ...ancestors, ...fields.map(({ target }) => target), -2 - synset.category].map(classOf)),
    isInstance: synset.pointers.some(({ relation }) => relation === "instance hypernym"),
  };
  concepts.set(id, concept);
  return concept;
}

export const conceptIn = (sense: NounSense | undefined): Concept => (sense ? conceptOf(sense.synset) : UNKNOWN);

function lookUp(name: string): NounSense[] {
  const whole = sensesOf(name, "noun").slice(0, MOST_SENSES);
  if (whole.length > 0) return whole.map(({ synset }) => ({ synset, uses: whole[0]!.uses }));
  const words = name.split(/ (?:of|in|and|for|on|the) /)[0]!.split(" ");
  for (let length = Math.min(3, words.length); length > 0; length--) {
    const head = sensesOf(words.slice(-length).join(" "), "noun").slice(0, MOST_SENSES);
    if (head.length > 0) return head.map(({ synset }) => ({ synset }));
  }
  return [];
}

const nounSenses = new LRUCache<string, NounSense[]>({ max: 20_000, memoMethod: lookUp });

/** The likeliest sense of a name: the commoner, unless the page uses the words that define another. */
export function nounSenseOf(name: string, weightOnPage: (slot: number) => number): NounSense | undefined {
  // Leaves out an aside, and the name of the site after a title.
  const bare = name.split(/\s*[(,|:]| [-–—·] /, 1)[0]!;
  if (bare === "" || bare.split(" ").length > MOST_WORDS) return undefined;
  // The key is copied, since a slice would keep its page in memory.
  const senses = nounSenses.get(bare) ?? nounSenses.memo(structuredClone(bare));
  if (senses.length <= 1) return senses[0];
  const own = slotsOf(bare);
  const support = senses.map(({ synset }, rank) => {
    const { gloss, broader } = conceptOf(synset);
    const words = distinct([...gloss, ...broader]).filter((slot) => !own.includes(slot));
    return words.reduce((sum, slot) => sum + weightOnPage(slot), 8) / (1 + 0.35 * rank);
  });
  return senses[support.indexOf(Math.max(...support))];
}
