/* What WordNet knows of a word in a product's name. */
import { commonnessOf, type Sense, senseByKey, sensesOf } from "../../lexicon/senses.ts";
import { related, synsetOf } from "../../lexicon/synset.ts";

/** WordNet's lexicographer files. */
const [ARTIFACT, FOOD, PERSON, QUANTITY, SUBSTANCE] = [6, 13, 18, 23, 27];
/** The sense keys of a machine's control, of a component and of an accessory. */
const PART_KEYS = ["control%1:06:00::", "component%1:06:00::", "accessory%1:06:00::"];
/** The shortest noun that counts at the end of a compound, as "phone" does in "smartphone". */
const SHORTEST_HEAD = 5;

const categoryOf = ({ synset }: Sense): number => synsetOf(synset).category;
const commonestOf = (senses: Sense[]): Sense | undefined => senses.sort((a, b) => commonnessOf(b) - commonnessOf(a))[0];
const canBeAdjective = (word: string): boolean => sensesOf(word, "adjective").some(({ uses }) => uses > 0);

function nounSensesOf(word: string): Sense[] {
  const senses = sensesOf(word, "noun");
  return senses.length > 0 || word.length <= SHORTEST_HEAD ? senses : nounSensesOf(word.slice(1).slice(-20));
}

const artifactOf = (word: string): Sense | undefined => nounSensesOf(word).find((it) => categoryOf(it) === ARTIFACT);

/** A noun for something that is made or eaten, such as "machine" or "spread". */
export const namesGoods = (word: string): boolean =>
  nounSensesOf(word).some((sense) => [ARTIFACT, FOOD, SUBSTANCE].includes(categoryOf(sense)));

/** A noun that says by itself what is sold, as "console" does. "Cherry" and "light" may as well name a flavour. */
export const namesArticle = (word: string): boolean => artifactOf(word) !== undefined && !canBeAdjective(word);

/** Such as "cordless". */
export const isAdjective = (word: string): boolean => commonestOf(sensesOf(word))?.pos === "adjective";

/** A word for a number or a person, which names a product and does not describe it: "Zero", "Messiah". */
export function isEpithet(word: string): boolean {
  const sense = commonestOf(sensesOf(word, "noun"));
  const category = sense && categoryOf(sense);
  return category === QUANTITY || (category === PERSON && !namesGoods(word) && !canBeAdjective(word));
}

/** A noun for something that works or completes another thing, such as "controller". */
export function namesPart(word: string): boolean {
  const sense = artifactOf(word);
  const kinds = sense ? [sense.synset, ...[...related(sense.synset, ["hypernym"])].map(({ synset }) => synset.id)] : [];
  return PART_KEYS.some((key) => kinds.includes(senseByKey(key)!.synset));
}
