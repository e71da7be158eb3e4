import { type Corpus, corpusOf } from "./corpus.ts";

/** About two paragraphs: near enough that the words in it are on one matter. */
const PASSAGE = /.{1,1000}(?=\s|$)|.{1,1000}/gs;

/** A corpus whose vectors are the passages of the pages. Its candidates still count whole pages. */
export function corpusOfPassages(texts: string[], leastPages: number): Corpus {
  const passages = texts.flatMap((text, page) => (text.match(PASSAGE) ?? []).map((text) => ({ text, page })));
  const corpus = corpusOf(
    passages.map(({ text }) => text),
    leastPages,
  );
  const lastPage = new Int32Array(corpus.candidates.length).fill(-1);
  for (const [at, { page }] of passages.entries()) {
    for (const id of corpus.pages[at]!.ids) {
      if (lastPage[id] === page) corpus.candidates[id]!.pages--;
      lastPage[id] = page;
    }
  }
  return corpus;
}
