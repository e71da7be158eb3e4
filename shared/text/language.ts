import functionWords from "stopwords-iso/stopwords-iso.json" with { type: "json" };
import { languageCode } from "./language-code.ts";
import { STOP_WORDS } from "./stop-words.ts";

/** A longer text is judged by so many stretches, from its start to its end. */
const STRETCHES = 5;
const STRETCH = 300;
/** A language is told when it has this many votes, and leads the next by this share of them or by a whole one. */
const LEAST_VOTES = 1.5;
const LEAST_LEAD = 0.2;
/** A long list of names or terms gathers a few votes by chance. */
const VOTES_PER_WORD = 0.1;
/** Templates often declare the wrong language. The text overrules them with this many votes, and times theirs. */
const OVERRULING = 4;
/** English text gives other languages well under this share of its own votes. */
const TRANSLATED_SHARE = 0.6;

/** Scripts that put no spaces around function words, or join them to other words. Japanese also uses Han. */
const SCRIPTS = Object.entries({
  ja: /[\p{sc=Hiragana}\p{sc=Katakana}]/gu,
  ko: /\p{sc=Hangul}/gu,
  zh: /\p{sc=Han}/gu,
  th: /\p{sc=Thai}/gu,
});
const LEAST_SCRIPT_SHARE = 0.1;

let speakers: Map<string, string[]> | undefined;

/** The languages in which each function word is one. */
function listSpeakers(): Map<string, string[]> {
  const listed = new Map<string, string[]>();
  // The package's English list is full of abbreviations and country codes, which are other languages' words.
  for (const [language, words] of Object.entries({ ...functionWords, en: STOP_WORDS })) {
    for (const word of words) listed.get(word)?.push(language) ?? listed.set(word, [language]);
  }
  return listed;
}

function sampleOf(text: string): string {
  if (text.length <= STRETCHES * STRETCH) return text;
  const step = Math.floor(text.length / STRETCHES);
  return Array.from({ length: STRETCHES }, (_, at) => text.slice(at * step, at * step + STRETCH)).join(" ");
}

/** Each different function word has one vote, which the languages that have it share. */
function votesIn(words: Set<string>): Map<string, number> {
  speakers ??= listSpeakers();
  const votes = new Map<string, number>();
  for (const word of words) {
    const languages = (word.length > 1 && speakers.get(word)) || [];
    for (const language of languages) votes.set(language, (votes.get(language) ?? 0) + 1 / Math.sqrt(languages.length));
  }
  return votes;
}

/** The language that a page declares, unless its text clearly has another. Undefined if neither tells. */
export function languageOf(text: string, declaration?: string): string | undefined {
  const declared = languageCode(declaration);
  const sample = sampleOf(text);
  if (/[\u0e00-\ud7af]/.test(sample)) {
    const script = SCRIPTS.find(
      ([, letters]) => (sample.match(letters)?.length ?? 0) > LEAST_SCRIPT_SHARE * sample.length,
    );
    if (script) return SCRIPTS.some(([language]) => language === declared) ? declared : script[0];
  }
  const words = new Set(sample.toLowerCase().split(/[\s,]+/));
  const votes = votesIn(words);
  const english = votes.get("en") ?? 0;
  const ranked = [...votes].sort((a, b) => b[1] - a[1]);
  // A page that is half translated from English is for the readers of its other language.
  const isTranslated = ranked.some(
    ([other, count]) => other !== "en" && count >= Math.max(OVERRULING, TRANSLATED_SHARE * english),
  );
  const [[language, most] = ["", 0], [, next] = ["", 0]] = isTranslated
    ? ranked.filter(([other]) => other !== "en")
    : ranked;
  const least = Math.max(LEAST_VOTES, Math.min(VOTES_PER_WORD * words.size, OVERRULING));
  if (most < least || most - next < Math.min(LEAST_LEAD * most, 1)) return declared;
  if (!declared) return language;
  return declared in functionWords && most >= OVERRULING * Math.max(votes.get(declared) ?? 0, 1) ? language : declared;
}

export function isFunctionWord(word: string, language: string): boolean {
  speakers ??= listSpeakers();
  return speakers.get(word.toLowerCase())?.includes(language) ?? false;
}
