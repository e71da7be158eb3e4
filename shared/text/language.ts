import { francAll } from "franc";

/** Less text than this says too little, and more adds only time. */
const LEAST_CHARACTERS = 60;
const MOST_CHARACTERS = 1500;
/** Close relatives, such as Danish and Norwegian, score within this of each other on either's text. */
const NEAR_TIE = 0.97;

/** The languages that a text may be in, as two-letter codes, the likeliest first. Empty if it cannot be told. */
export function likelyLanguagesOf(text: string): string[] {
  const scores = francAll(text.slice(0, MOST_CHARACTERS), { minLength: LEAST_CHARACTERS });
  const coded = scores.slice(0, 20).flatMap(([name, score]) => {
    const code = name === "zlm" ? "ms" : new Intl.Locale(name).language;
    return code?.length === 2 ? { code, score } : [];
  });
  return coded.filter(({ score }) => score >= coded[0]!.score * NEAR_TIE).map(({ code }) => code);
}
