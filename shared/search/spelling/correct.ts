import type { Snapshot } from "../../index/snapshot.ts";
import { hasUnspaced } from "../../text/words.ts";
import { parseQuery, plainQuery } from "../query/parse.ts";
import type { Query, TypedWord } from "../query/query.ts";
import type { SearchRequest } from "../request.ts";
import type { Results } from "../results.ts";
import { type Guess, guessesFor } from "./guesses.ts";
import { isUnfinished } from "./unfinished.ts";
import { isOnSomePage, languagesOf, prefetchSpellings } from "./vocabulary.ts";

/** Each costs a pass over the vocabulary. */
const MOST_CORRECTED = 4;

type Asked = Pick<SearchRequest, "q" | "plain" | "exact" | "typing">;

/** A word that no page has, or that is still being typed. */
interface Stranger {
  word: TypedWord;
  guesses: Guess[];
}

const endOf = ({ start, clause }: TypedWord): number => start + clause.text.length;

async function strangersIn(
  indexes: Snapshot[],
  { words = [] }: Query,
  { q, plain, typing }: Asked,
): Promise<Stranger[]> {
  const known = await Promise.all(words.map(({ clause }) => isOnSomePage(indexes, clause)));
  const [before, last] = words.slice(-2);
  const mayGoOn = (word: TypedWord): boolean => !plain && !word.isInsisted && endOf(word) === q.length;
  const goesOn =
    typing &&
    last &&
    known.at(-1) &&
    mayGoOn(last) &&
    (await isUnfinished(indexes, before!.clause.text, last.clause.text));
  const unfinished = goesOn ? [{ word: last, guesses: [{ text: `${last.clause.text}*`, isSure: true, odds: 0 }] }] : [];
  const strangers = words
    .filter(({ clause: { text } }, at) => !known[at] && /\p{L}/u.test(text) && !hasUnspaced(text))
    .slice(0, MOST_CORRECTED);
  const guessed = await Promise.all(
    strangers.map(async (word) => {
      const ending = !mayGoOn(word) ? "closed" : typing ? "being typed" : "open";
      return { word, guesses: await guessesFor(indexes, word.clause.text, ending) };
    }),
  );
  return [...guessed, ...unfinished];
}

/** A vocabulary outlives the pages that were deleted from its segment. */
async function withoutDeleted(indexes: Snapshot[], { word, guesses }: Stranger): Promise<Stranger> {
  const isLive = await Promise.all(
    guesses.map(({ text }) => {
      const [clause] = plainQuery(text, languagesOf(indexes)).clauses;
      return text.endsWith("*") || (clause !== undefined && isOnSomePage(indexes, clause));
    }),
  );
  return { word, guesses: guesses.filter((_, at) => isLive[at]) };
}

/** The text with each stranger's best guess in its place, where `isTaken` says so. */
const rewritten = (text: string, strangers: Stranger[], isTaken: (guess: Guess, word: TypedWord) => boolean): string =>
  strangers.reduceRight(
    (done, { word, guesses: [best] }) =>
      best && isTaken(best, word) ? done.slice(0, word.start) + best.text + done.slice(endOf(word)) : done,
    text,
  );

/**
 * Answers a query with its typos corrected, and says so. Each answer is begun while its words are still being checked,
 * so that the checks add no round trip.
 */
export async function forgiving<Answer extends Results>(
  indexes: Snapshot[],
  asked: Asked,
  answer: (query: Query) => Promise<Answer>,
): Promise<Answer> {
  const { q, plain, exact } = asked;
  const parse = (text: string): Query => (plain ? plainQuery : parseQuery)(text, languagesOf(indexes));
  const answers = new Map<string, Promise<Answer>>();
  const answerTo = (text: string, query?: Query): Promise<Answer> => {
    if (!answers.has(text)) {
      answers.set(text, answer(query ?? parse(text)));
      // It may never be awaited.
      answers.get(text)!.catch(() => undefined);
    }
    return answers.get(text)!;
  };
  const correct = (strangers: Stranger[]): string =>
    rewritten(q, strangers, ({ isSure }, { isInsisted }) => isSure && !isInsisted && !exact);

  const typed = parse(q);
  const asTyped = answerTo(q, typed);
  if (typed.words?.length) indexes.forEach(prefetchSpellings);
  const suspected = await strangersIn(indexes, typed, asked);
  if (suspected.length === 0) return asTyped;
  void answerTo(correct(suspected));
  const strangers = await Promise.all(suspected.map((stranger) => withoutDeleted(indexes, stranger)));
  const [corrected, offered] = [correct(strangers), rewritten(q, strangers, () => true)];
  return {
    ...(await answerTo(corrected)),
    corrected: corrected === q ? undefined : corrected,
    didYouMean: offered === q ? undefined : offered,
  };
}
