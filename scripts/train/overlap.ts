export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];

function counted(items: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** F1 over multisets of lower-case words. */
export function wordF1(found: string, truth: string): number {
  const [ours, theirs] = [wordsOf(found), wordsOf(truth)];
  const wanted = counted(theirs);
  let shared = 0;
  for (const [word, count] of counted(ours)) shared += Math.min(count, wanted.get(word) ?? 0);
  return (2 * shared) / (ours.length + theirs.length || 1);
}

/** Shorter runs of words match by chance. */
const RUN = 4;

const runsOf = (words: string[]): string[] => words.slice(RUN - 1).map((_, at) => words.slice(at, at + RUN).join(" "));

/** How many of each item's copies the truth has room for, as a share. */
function sharesIn(truth: string[], items: string[]): number[] {
  const [wanted, present] = [counted(truth), counted(items)];
  return items.map((item) => Math.min(1, (wanted.get(item) ?? 0) / present.get(item)!));
}

/** For each block, the share of its words that are in a page's true main text: as a whole line, or in runs. */
export function labelsOf(blocks: string[], truth: string): number[] {
  const words = blocks.map(wordsOf);
  const byRun = sharesIn(runsOf(wordsOf(truth)), runsOf(words.flat()));
  const byLine = sharesIn(
    truth.split("\n").map((line) => wordsOf(line).join(" ")),
    words.map((line) => line.join(" ")),
  );
  let place = 0;
  return words.map(({ length }, block) => {
    let found = 0;
    for (const end = place + length; place < end; place++) {
      found += Math.max(0, ...byRun.slice(Math.max(0, place - RUN + 1), place + 1));
    }
    return Math.max(byLine[block]!, found / (length || 1));
  });
}
