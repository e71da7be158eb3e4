import { nounPhrasesOf } from "../lexicon/noun-phrases.ts";
import { isFunctionWord } from "../text/language.ts";
import { termIn } from "../text/terms.ts";
import { scanWords } from "../text/words.ts";

/** A result, as far as clusters are concerned. */
export interface Excerpt {
  /** Its title and the lines of main text that it was found by. */
  text: string;
  /** The query's terms, in its language. */
  sought: ReadonlySet<string>;
  language?: string;
  /** The start of its page, where templates put their words. */
  opening?: string;
  vector?: Float32Array;
}

const MOST_NAME_WORDS = 3;
/** A phrase that opens more of the results than this belongs to the site's template. */
const TEMPLATE_SHARE = 0.5;

interface Piece {
  text: string;
  terms: string[];
  isNoun: boolean;
}

/** A line's noun phrases, word by word. WordNet is English, so in other languages any run of content words serves. */
function runsIn(line: string, language = "en"): Piece[][] {
  const phrases =
    language === "en"
      ? nounPhrasesOf(line)
      : line.split(/\p{P}(?:\s|$)|\s\p{P}/u).map((text) => ({ text, nouns: [text] }));
  return phrases.flatMap(({ text, nouns }) => {
    const runs: Piece[][] = [[]];
    for (const word of text.split(" ")) {
      const terms: string[] = [];
      scanWords(word, (each) => terms.push(termIn(each, language)));
      const isFiller = !/\p{L}.*\p{L}/u.test(word) || isFunctionWord(word, language) || isFunctionWord(word, "en");
      if (isFiller) runs.push([]);
      else
        runs
          .at(-1)!
          .push({ text: word, terms, isNoun: nouns.some((noun) => noun.endsWith(word) || language !== "en") });
    }
    return runs;
  });
}

/** By their terms, the noun phrases that could name a cluster, as the text spells them. */
function phrasesOf({ text, sought, language }: Excerpt): Map<string, string> {
  const phrases = new Map<string, string>();
  for (const run of text.split("\n").flatMap((line) => runsIn(line, language))) {
    run.forEach(({ isNoun }, last) => {
      for (let first = Math.max(last + 1 - MOST_NAME_WORDS, 0); isNoun && first <= last; first++) {
        const words = run.slice(first, last + 1);
        const terms = words.flatMap((word) => word.terms);
        if (terms.every((term) => sought.has(term)) || phrases.has(terms.join(" "))) continue;
        phrases.set(terms.join(" "), words.map((word) => word.text).join(" "));
      }
    });
  }
  return phrases;
}

/** Names each group by the phrase that most members have and the fewest other results do. Some get no name. */
export function namesOf(groups: number[][], excerpts: Excerpt[]): (string | undefined)[] {
  const phrases = excerpts.map(phrasesOf);
  const taken = new Set<string>();
  return groups.map((members) => {
    const inside = new Map<string, { text: string; count: number }>();
    for (const [key, text] of members.flatMap((member) => [...phrases[member]!])) {
      inside.set(key, { text: inside.get(key)?.text ?? text, count: (inside.get(key)?.count ?? 0) + 1 });
    }
    const outsiders = excerpts.filter((_, at) => !members.includes(at));
    const isTemplate = (text: string): boolean =>
      outsiders.filter(({ opening }) => opening?.includes(text)).length >
      Math.max(TEMPLATE_SHARE * outsiders.length, 2);
    const chosen = [...inside]
      .filter(([key, { count }]) => count > 1 && !taken.has(key))
      .map(([key, { text, count }]) => {
        const everywhere = phrases.filter((ofOne) => ofOne.has(key)).length;
        // Longer ones read better, so they get an edge.
        return { key, text, worth: (count / (members.length + everywhere)) * Math.sqrt(text.split(" ").length) };
      })
      .sort((a, b) => b.worth - a.worth)
      .find(({ text }) => !isTemplate(text));
    if (chosen) taken.add(chosen.key);
    return chosen?.text;
  });
}
