import type { Plan } from "../check/plan.ts";
import { keyOf } from "../items/identity.ts";
import { type Item, wholeText } from "../items/item.ts";
import { labelOfSubject, type Subject } from "../rules/syntax.ts";

/** What items are about. The sentence model cannot be called from a step, so a step is run again with these. */
export interface Verdicts {
  /** By the key of an item's text, the labels of the subjects that it is about. */
  subjects: Record<string, string[]>;
  /** What a user should know of how they were reached. */
  caveat?: string;
}

/** A step's answer while it lacks verdicts. */
export interface Unjudged {
  kind: "unjudged";
  subjects: Subject[];
  items: { key: string; title: string; text: string }[];
}

/** An item says what it is about by now. */
const JUDGED_LENGTH = 2000;

export const isAbout = (verdicts: Verdicts | undefined, item: Item, subject: Subject): boolean =>
  verdicts?.subjects[keyOf(wholeText(item))]?.includes(labelOfSubject(subject)) ?? false;

/** Undefined if the rules ask for no verdict that is missing. */
export function unjudgedAmong(
  { subjects }: Plan,
  items: () => Item[],
  verdicts: Verdicts | undefined,
): Unjudged | undefined {
  if (subjects.length === 0) return undefined;
  const missing = items()
    .map((item) => ({ key: keyOf(wholeText(item)), title: item.title, text: item.text.slice(0, JUDGED_LENGTH) }))
    .filter(({ key }) => !verdicts?.subjects[key]);
  return missing.length > 0 ? { kind: "unjudged", subjects, items: missing } : undefined;
}
