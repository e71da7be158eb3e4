import { placeIn } from "../index/postings.ts";
import type { Snapshot } from "../index/snapshot.ts";
import { joinVocabularies, type Vocabulary } from "../index/vocabulary.ts";
import { fold, scanWords, termsOf, wordsOf } from "../text/words.ts";
import { contentClauses, type Query } from "./query/query.ts";

/** The largest segments that hold so many pages know the topic's words well enough. */
const PAGES_CONSULTED = 100_000;
const MOST_CORRECTED = 4;
const COMPLETIONS = 8;

function vocabulariesOf(index: Snapshot): Promise<Vocabulary[]> {
  let pages = 0;
  const consulted = index.segments
    .toSorted((a, b) => b.info.live - a.info.live)
    .filter(({ info }) => {
      pages += info.live;
      return pages - info.live < PAGES_CONSULTED;
    });
  return Promise.all(consulted.map((segment) => segment.vocabulary()));
}

/** The commonest `count` of the words that pass a test. */
async function commonest(index: Snapshot, count: number, fits: (spelling: string) => boolean): Promise<string[]> {
  const fitting = (await vocabulariesOf(index)).map((words) => words.filter(([spelling]) => fits(spelling)));
  return joinVocabularies(fitting)
    .sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1))
    .slice(0, count)
    .map(([spelling]) => spelling);
}

/** Whether adding, dropping or changing a letter, or swapping two, makes one word the other in so many steps. */
function isWithin(steps: number, a: string, b: string, i = 0, j = 0): boolean {
  if (Math.abs(a.length - i - (b.length - j)) > steps) return false;
  let same = 0;
  while (i + same < a.length && a[i + same] === b[j + same]) same++;
  const [x, y] = [i + same, j + same];
  if (x >= a.length || y >= b.length) return true;
  if (steps === 0) return false;
  return (
    isWithin(steps - 1, a, b, x + 1, y + 1) ||
    isWithin(steps - 1, a, b, x + 1, y) ||
    isWithin(steps - 1, a, b, x, y + 1) ||
    (a[x] === b[y + 1] && a[x + 1] === b[y] && isWithin(steps - 1, a, b, x + 2, y + 2))
  );
}

async function correctionOf(index: Snapshot, slip: string): Promise<string | undefined> {
  for (const steps of slip.length > 5 ? [1, 2] : [1]) {
    for (const spelling of await commonest(index, 3, (word) => isWithin(steps, slip, word))) {
      // A vocabulary outlives the pages that were deleted from its segment.
      if ((await index.postings(termsOf(spelling)[0]!)).size > 0) return spelling;
    }
  }
  return undefined;
}

/** The query with each word that no page has replaced by the topic's nearest word, if any has one. */
export async function didYouMean(index: Snapshot, { clauses }: Query, text: string): Promise<string | undefined> {
  const words = contentClauses(clauses).flatMap((clause) => wordsOf(clause.text));
  const lists = await Promise.all(words.map(({ term }) => index.postings(term)));
  const slips = words.filter(({ folded }, at) => lists[at]!.size === 0 && /^\p{L}{3,}$/u.test(folded));
  const corrections = new Map<string, string | undefined>();
  for (const { folded } of slips.slice(0, MOST_CORRECTED)) corrections.set(folded, await correctionOf(index, folded));
  if (![...corrections.values()].some(Boolean)) return undefined;
  let [corrected, copied] = ["", 0];
  scanWords(text, ({ folded }, start, end) => {
    corrected += text.slice(copied, start) + (corrections.get(folded) ?? text.slice(start, end));
    copied = end;
  });
  return corrected + text.slice(copied);
}

/** Ways to finish the last word. Those that most often share a page with the word before it come first. */
export async function completionsOf(index: Snapshot, text: string): Promise<string[]> {
  const start = text.search(/(?<![\p{L}\p{N}\p{M}])[\p{L}\p{N}\p{M}]+$/u);
  const before = text.slice(0, start);
  if (start < 0 || /(^|\s)-?(site|type|after|before|date):\S*$/i.test(before)) return [];
  const prefix = fold(text.slice(start));
  const previous = wordsOf(before).findLast(({ isStopWord }) => !isStopWord);
  const [context, spellings] = await Promise.all([
    previous && index.postings(previous.term),
    commonest(index, 3 * COMPLETIONS, (word) => word.startsWith(prefix)),
  ]);
  const options = await Promise.all(
    spellings.map(async (spelling) => {
      const word = wordsOf(spelling)[0]!;
      const list = await index.postings(word.term);
      const [few, many] = context && context.size < list.size ? [context, list] : [list, context];
      const shared = many
        ? few.documents.subarray(0, Math.min(few.size, 2000)).filter((each) => placeIn(many, each) >= 0)
        : [];
      return { spelling, usable: list.size > 0 && !word.isStopWord, shared: shared.length };
    }),
  );
  return options
    .filter(({ usable }) => usable)
    .sort((a, b) => b.shared - a.shared)
    .slice(0, COMPLETIONS)
    .map(({ spelling }) => before + spelling);
}
