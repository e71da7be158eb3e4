import type { SegmentReader } from "../../index/segment-reader.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { joinVocabularies } from "../../index/vocabulary.ts";
import type { Clause } from "../query/query.ts";
import { clauseList } from "../ranking/lists.ts";
import { termList } from "../ranking/terms.ts";

/** The largest segments that hold so many pages know the topic's words well enough. */
const PAGES_CONSULTED = 100_000;

/** A word or a name that pages have, or had until they were deleted. */
export interface Spelling {
  text: string;
  count: number;
}

function consulted({ segments }: Snapshot): SegmentReader[] {
  let pages = 0;
  return segments
    .toSorted((a, b) => b.info.live - a.info.live)
    .filter(({ info }) => {
      pages += info.live;
      return pages - info.live < PAGES_CONSULTED;
    });
}

const fetched = new WeakSet<Snapshot>();

/** Nothing waits for this. It saves a cold search a round trip, should a word turn out to be mistyped. */
export function prefetchSpellings(index: Snapshot): void {
  if (fetched.has(index)) return;
  fetched.add(index);
  for (const segment of consulted(index)) segment.packedVocabulary().catch(() => undefined);
}

/** Those that pass a test when folded, the commonest first. Each has the letter case that pages mostly give it. */
export async function findSpellings(indexes: Snapshot[], fits: (folded: string) => boolean): Promise<Spelling[]> {
  const all = await Promise.all(indexes.flatMap(consulted).map((segment) => segment.spellings()));
  const fitting = joinVocabularies(
    all.map(({ vocabulary, folded }) => vocabulary.filter((_, at) => fits(folded[at]!))),
  );
  const byLetters = new Map<string, Spelling>();
  for (const [text, count] of fitting.sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1))) {
    const letters = text.toLowerCase();
    const commoner = byLetters.get(letters);
    if (!commoner) byLetters.set(letters, { text, count });
    // A name such as "GitHub" is also counted as a word, in lower case.
    else if (commoner.text === letters && 2 * count > commoner.count) commoner.text = text;
  }
  return [...byLetters.values()];
}

/** Whether a live page has any of a clause's forms. */
export async function isOnSomePage(indexes: Snapshot[], clause: Clause): Promise<boolean> {
  const { forms } = clause;
  const term = forms.length === 1 && forms[0]!.phrase.length === 1 ? forms[0]!.phrase[0] : undefined;
  const lists = await Promise.all(indexes.map((index) => (term ? termList(index, term) : clauseList(index, clause))));
  return lists.some((list) => list.some(({ size }) => size > 0));
}

export const languagesOf = (indexes: Snapshot[]): string[] =>
  indexes.length === 1 ? indexes[0]!.languages : [...new Set(indexes.flatMap(({ languages }) => languages))].sort();
