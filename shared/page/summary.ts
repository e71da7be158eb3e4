import { scanWords } from "../text/words.ts";

const SUMMARY_LENGTH = 320;
const MOST_SENTENCES = 3;
/** A page says what it is about early, and reading no further keeps a summary cheap enough for every hit. */
const OPENING_LENGTH = 4000;
/** Anything shorter is a label or a byline. */
const SHORTEST_SENTENCE = 30;
const TITLE_WEIGHT = 2;

/** A stop after an initial or a usual abbreviation ends nothing. */
const SENTENCE_END =
  /\n+|(?<=[。！？])|(?<=[.!?]["”’)]?)(?<!\b(?:\p{Lu}|Mrs?|Ms|Dr|Prof|St|No|Fig|Inc|Gov|Sen|Rep|vs|e\.g|i\.e)\.) +(?=["“‘(¿¡]?[\p{Lu}\p{Lo}\d])/u;
const WHOLE_SENTENCE = /[.!?。！？]["”’)]?$/;

function termsIn(text: string): Set<string> {
  const terms = new Set<string>();
  scanWords(text, ({ term, isStopWord }) => isStopWord || terms.add(term));
  return terms;
}

function shortened(text: string): string {
  if (text.length <= SUMMARY_LENGTH) return text;
  const space = text.lastIndexOf(" ", SUMMARY_LENGTH - 1);
  return `${text.slice(0, space > SUMMARY_LENGTH / 2 ? space : SUMMARY_LENGTH - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/**
 * Up to three of the text's own sentences, in their order: those that come early and use the words that the title
 * and the other sentences use. A text with no sentences gives its start.
 */
export function summarise(title: string, text: string): string {
  const pieces = [...new Set(text.slice(0, OPENING_LENGTH).split(SENTENCE_END))].map((piece) => piece.trim());
  const sentences = pieces
    .filter((piece) => piece.length >= SHORTEST_SENTENCE / (/[。！？]$/.test(piece) ? 3 : 1))
    .filter((piece) => WHOLE_SENTENCE.test(piece) && piece !== title)
    .map((sentence, place) => ({ sentence, place, terms: termsIn(sentence), score: 0 }));
  if (sentences.length === 0) return shortened(pieces.filter(Boolean).join(" "));

  const uses = new Map<string, number>();
  for (const { terms } of sentences) for (const term of terms) uses.set(term, (uses.get(term) ?? 0) + 1);
  const inTitle = termsIn(title);
  for (const each of sentences) {
    let weight = 1;
    for (const term of each.terms) weight += Math.log(uses.get(term)!) + (inTitle.has(term) ? TITLE_WEIGHT : 0);
    each.score = weight / Math.sqrt((each.terms.size + 4) * (each.place + 1));
  }

  const best = sentences.sort((a, b) => b.score - a.score).slice(0, MOST_SENTENCES);
  const lengthOf = (): number => best.reduce((sum, { sentence }) => sum + sentence.length + 1, -1);
  while (best.length > 1 && lengthOf() > SUMMARY_LENGTH) best.pop();
  const inOrder = best.sort((a, b) => a.place - b.place);
  return shortened(inOrder.map(({ sentence }) => sentence).join(" "));
}
