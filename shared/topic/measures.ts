import { isEmbeddable } from "../index/vectors.ts";
import type { Content } from "../page/page.ts";
import type { SentenceModel } from "../ports/model.ts";
import { openingOf, packVector } from "../text/vector.ts";
import { type Word, wordsOf } from "../text/words.ts";
import { matcherFor, type Similarity, type TopicTerms } from "./similarity.ts";
import { packTerms, termVectorOf } from "./term-vector.ts";

/** A text's meaning by the sentence model with this id. */
export interface Embedding {
  model: string;
  /** Left out for a text in a language that the model does not know. */
  packed?: string;
}

/** All that a verdict needs of a page. It is stored, so that verdicts can be revised without reading the page again. */
export interface Measures {
  /** By the terms alone. */
  similarity: Similarity;
  /** Its packed term vector. */
  words?: string;
  embedding?: Embedding;
}

/** What is measured on each page. */
export interface Measuring {
  terms: TopicTerms;
  /** False for a site search without marks, which has nothing to compare a page's words with. */
  withWords: boolean;
}

/** `words` are those of the main text. */
export function measure({ terms, withWords }: Measuring, content: Content, words: Word[]): Measures {
  const title = wordsOf(content.title);
  return {
    similarity: matcherFor(terms).similarity(title, words),
    words: withWords ? packTerms(termVectorOf(title.concat(words))) : undefined,
  };
}

export async function embeddingOf(model: SentenceModel, content: Content): Promise<Embedding> {
  if (!isEmbeddable(content.language ?? "")) return { model: model.id };
  const [vector] = await model.embed([openingOf(content)]);
  return { model: model.id, packed: packVector(vector!) };
}
