import { fold } from "../text/words.ts";
import { PARTS_OF_SPEECH, type PartOfSpeech, senseLines } from "./dictionary.ts";
import { baseForms } from "./inflection.ts";
import { type SynsetId, synsetId } from "./synset.ts";

/** One meaning of one word. */
export interface Sense {
  /** WordNet's sense key, such as "battery%1:06:00::". */
  key: string;
  /** The dictionary form, in lower case. */
  lemma: string;
  pos: PartOfSpeech;
  synset: SynsetId;
  /** 1 for the lemma's commonest sense in this part of speech. */
  rank: number;
  /** How often WordNet's sense-tagged texts use it. */
  uses: number;
}

/** No entry of WordNet is longer. */
const MAX_LEMMA_WORDS = 9;

function parseSense(line: string): Sense {
  const [key, offset, rank, uses] = line.split(" ") as [string, string, string, string];
  const mark = key.indexOf("%");
  const synset = synsetId("nvars"[Number(key[mark + 1]) - 1]!, offset);
  const lemma = key.slice(0, mark).replaceAll("_", " ");
  return { key, lemma, pos: PARTS_OF_SPEECH[synset & 3]!, synset, rank: Number(rank), uses: Number(uses) };
}

export function senseByKey(key: string): Sense | undefined {
  return senseLines(`${key.trim().toLowerCase()} `).map(parseSense)[0];
}

/** People and WordNet do not agree on where a compound takes a hyphen. */
function entriesOf(spelling: string): Sense[] {
  const spellings = /[_-]/.test(spelling)
    ? new Set([spelling, spelling.replaceAll("-", "_"), spelling.replaceAll("_", "-")])
    : [spelling];
  return [...spellings].flatMap((each) => senseLines(`${each}%`).map(parseSense)).sort((a, b) => a.rank - b.rank);
}

/** The phrase with its last word uninflected, or its first, as in "attorneys general" and "took off". */
function uninflected(words: string[], pos: PartOfSpeech): string[] {
  return [...new Set([words.length - 1, 0])].flatMap((at) =>
    baseForms(words[at]!, pos).map((base) => words.with(at, base).join("_")),
  );
}

/**
 * The senses of a word or phrase in any inflection and letter case: nouns first, and the commonest first.
 * Empty for what WordNet lacks.
 */
export function sensesOf(phrase: string, only?: PartOfSpeech): Sense[] {
  const words = fold(phrase)
    .replaceAll("’", "'")
    .trim()
    .split(/[\s_]+/);
  if (words.length > MAX_LEMMA_WORDS) return [];
  const asWritten = entriesOf(words.join("_"));
  const senses = new Map<SynsetId, Sense>();
  for (const pos of only ? [only] : PARTS_OF_SPEECH) {
    const inPart = (entries: Sense[]): Sense[] => entries.filter((sense) => sense.pos === pos);
    const ofBase = uninflected(words, pos)
      .map((base) => inPart(entriesOf(base)))
      .find((found) => found.length > 0);
    const readings = [inPart(asWritten), ofBase ?? []];
    // "Banks" is a botanist too, but far more often several of a bank.
    if (usesOf(readings[1]!) > usesOf(readings[0]!)) readings.reverse();
    for (const sense of readings.flat()) if (!senses.has(sense.synset)) senses.set(sense.synset, sense);
  }
  return [...senses.values()];
}

const usesOf = (senses: Sense[]): number => senses.reduce((sum, { uses }) => sum + uses, 0);

/** How often a word has this sense, compared with its others. Untagged senses go by their order. */
export const commonnessOf = ({ uses, rank }: Sense): number => uses + 1 / rank;

/** The chance that a phrase, met with no context, means this synset. */
export function chanceOfMeaning(phrase: string, synset: SynsetId): number {
  const senses = sensesOf(phrase);
  const meant = senses.find((sense) => sense.synset === synset);
  return meant ? commonnessOf(meant) / senses.reduce((sum, sense) => sum + commonnessOf(sense), 0) : 0;
}
