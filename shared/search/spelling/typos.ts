/** A letter left out, doubled or swapped with the next is a likelier typo than any one wrong or stray letter. */
const LIKELY = 1;
const UNLIKELY = 1.4;
/** People seldom get the first letter wrong. */
const AT_START = 0.5;

export const ONE_LIKELY_TYPO = LIKELY;
export const ONE_TYPO = UNLIKELY + AT_START;
export const TWO_TYPOS = 2 * UNLIKELY;

/** What the typos cost that would make `typed` of `meant`, or Infinity if that is more than `most`. */
export function typoCost(typed: string, meant: string, most: number, i = 0, j = 0): number {
  if (most < 0 || Math.abs(typed.length - i - (meant.length - j)) * LIKELY > most) return Infinity;
  let same = 0;
  while (i + same < typed.length && typed[i + same] === meant[j + same]) same++;
  const [x, y] = [i + same, j + same];
  if (x >= typed.length && y >= meant.length) return 0;
  if (most < LIKELY) return Infinity;
  const after = (typo: number, inTyped: number, inMeant: number): number => {
    if (x + inTyped > typed.length || y + inMeant > meant.length) return Infinity;
    const cost = typo + (x === 0 ? AT_START : 0);
    return cost + typoCost(typed, meant, most - cost, x + inTyped, y + inMeant);
  };
  return Math.min(
    after(LIKELY, 0, 1),
    after(typed[x] === typed[x - 1] ? LIKELY : UNLIKELY, 1, 0),
    after(UNLIKELY, 1, 1),
    typed[x] === meant[y + 1] && typed[x + 1] === meant[y] ? after(LIKELY, 2, 2) : Infinity,
  );
}
