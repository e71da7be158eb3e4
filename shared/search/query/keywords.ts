import { termAcross } from "../../text/terms.ts";
import { hasUnspaced, scanWords, type Word, wordsOf } from "../../text/words.ts";
import type { Phrase } from "./query.ts";

/** What a person means as one word, such as "ship", "pg_dump" or "東京". */
export interface Keyword {
  text: string;
  start: number;
  words: Word[];
  /** The ways in which a page may spell it. */
  phrases: Phrase[];
}

/** Each further piece of a name doubles its spellings. */
const MOST_PIECES = 4;

let segmenter: Intl.Segmenter | undefined;

const isCodeLike = ({ folded }: Word): boolean => folded.length === 1 || /\d/.test(folded);

/** "pg_dump", "node.js", "e-mail" and "WH-1000" are one name each, but "high-speed" is two words. */
function joins(left: Word, between: string, right: Word): boolean {
  if (between === "") return true;
  return /^(_+|\.|::)$/.test(between) || (/^[-‐‑/]$/.test(between) && (isCodeLike(left) || isCodeLike(right)));
}

export const phraseOf = (words: Word[], languages: string[]): Phrase =>
  words.map((word) => termAcross(word, languages));

/** A model number is written with and without breaks between its letters and digits, and each finds the others. */
function spellingsOf(words: Word[], languages: string[]): Phrase[] {
  const typed = phraseOf(words, languages);
  const pieces = words.flatMap(({ folded }) => folded.match(/\d+|\D+/g)!);
  if (pieces.length === 1 || pieces.length > MOST_PIECES || hasUnspaced(pieces.join(""))) return [typed];
  let spellings = [pieces[0]!];
  for (const piece of pieces.slice(1)) {
    spellings = spellings.flatMap((start) =>
      /\d$/.test(start) && /^\d/.test(piece) ? [`${start} ${piece}`] : [`${start} ${piece}`, start + piece],
    );
  }
  return [
    ...new Map(
      [typed, ...spellings.map((spelling) => phraseOf(wordsOf(spelling), languages))].map((phrase) => [
        phrase.join(" "),
        phrase,
      ]),
    ).values(),
  ];
}

function spacedKeywords(text: string, languages: string[], offset: number): Keyword[] {
  const names: { words: Word[]; start: number; end: number }[] = [];
  scanWords(text, (word, start, end) => {
    const last = names.at(-1);
    const between = last ? text.slice(last.end, start) : " ";
    if (word.folded === "s" && /^['’]$/.test(between)) return;
    if (last && between !== " " && joins(last.words.at(-1)!, between, word)) {
      last.words.push(word);
      last.end = end;
    } else names.push({ words: [word], start, end });
  });
  return names.map(({ words, start, end }) => ({
    text: text.slice(start, end),
    start: offset + start,
    words,
    phrases: spellingsOf(words, languages),
  }));
}

/** `offset` is where the text stands in its query. */
export function keywordsOf(text: string, languages: string[], offset = 0): Keyword[] {
  if (!hasUnspaced(text)) return spacedKeywords(text, languages, offset);
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  return [...segmenter.segment(text)].flatMap(({ segment, index }) =>
    spacedKeywords(segment, languages, offset + index),
  );
}
