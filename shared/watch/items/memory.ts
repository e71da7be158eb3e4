import { withoutAges } from "../compare/ages.ts";
import { type KnownItem, keyOf, shortened } from "./identity.ts";

/** What a watch remembers of a list. It lies in the baseline, which is stored in as many records as it takes. */
export interface ItemMemory {
  /** As the page last had them. */
  list: KnownItem[];
  /** The keys of all that were seen, the present ones first and then those that left last. */
  seen: string[];
  /** Their contents, likewise. */
  seenContents: string[];
}

/** So many are remembered beyond the longest list. That is a month of a busy front page, in 35 KB. */
const REMEMBERED = 5000;

/** Puts the present keys first. The memory never shrinks, so a long list that is briefly short is not forgotten. */
export function remembered(seen: string[] = [], present: string[]): string[] {
  return [...new Set([...present, ...seen])].slice(0, Math.max(seen.length, present.length + REMEMBERED));
}

export const memoryOf = (list: KnownItem[], before?: ItemMemory): ItemMemory => ({
  list: list.map(shortened),
  seen: remembered(
    before?.seen,
    list.map(({ key }) => key),
  ),
  seenContents: remembered(
    before?.seenContents,
    list.map(({ content }) => content),
  ),
});

/** Lines are remembered as items are, for a rule that asks for `unseen` ones. */
export const lineKey = (line: string): string => keyOf(withoutAges(line).toLowerCase());
