import { decode } from "../ports/records.ts";
import { detached, fold } from "../text/words.ts";
import { pack, unpack } from "./packing.ts";

/** Words in lower case and names in their own, as pages spell them, and how often. One may be listed more than once. */
export type Vocabulary = [spelling: string, count: number][];

/** A vocabulary as read, with each entry folded. */
export interface Spellings {
  vocabulary: Vocabulary;
  folded: string[];
}

/** What this leaves out of a large segment occurs only a few times, and much of it is mistyped itself. */
const MOST_ENTRIES = 80_000;
const LONGEST_NAME = 64;

/** What makes a name of "pg_dump", "core.autocrlf", "std::map", "apt-get" and "SharedMemory". */
const JOINT = /[a-z][A-Z]|[A-Za-z\d](?:_|(?:[-.]|::)[A-Za-z_])/g;
const LETTER = "[\\w\\u00c0-\\u052f]";
const IS_LETTER = new RegExp(LETTER);
/** A word, or several joined into a name. */
export const NAME = `${LETTER}+(?:(?:[-.]|::)${LETTER}+){0,16}`;
const WHOLE_NAME = new RegExp(NAME, "y");

export function countNames(text: string, counts: Map<string, number>): void {
  const count = (name: string): void => {
    const before = counts.get(name);
    if (name.length <= LONGEST_NAME) counts.set(before ? name : detached(name), (before ?? 0) + 1);
  };
  JOINT.lastIndex = 0;
  for (let joint = JOINT.exec(text); joint; joint = JOINT.exec(text)) {
    let start = joint.index;
    while (start > 0 && IS_LETTER.test(text[start - 1]!)) start--;
    WHOLE_NAME.lastIndex = start;
    const name = WHOLE_NAME.exec(text)![0];
    JOINT.lastIndex = WHOLE_NAME.lastIndex;
    count(name);
    // People know "unittest.TestSuite.addTests" as "addTests".
    const ending = name.slice(Math.max(name.lastIndexOf("."), name.lastIndexOf(":")) + 1);
    if (ending !== name && /_|[a-z][A-Z]/.test(ending)) count(ending);
  }
}

/** Keeps the commonest entries, which corrections and completions come from. Sorted, they pack smaller. */
export function packVocabulary(vocabulary: Vocabulary): Uint8Array {
  const counts = new Uint32Array(vocabulary.map(([, count]) => count)).sort();
  const tooRare = counts[counts.length - MOST_ENTRIES - 1] ?? 0;
  const kept = vocabulary
    .filter(([spelling, count]) => count > tooRare && spelling.length > 1 && /\D/.test(spelling))
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return pack(JSON.stringify([kept.map(([spelling]) => spelling), kept.map(([, count]) => count)]));
}

export function unpackVocabulary(bytes: Uint8Array): Vocabulary {
  const [spellings, counts] = decode<[string[], number[]]>(unpack(bytes));
  return spellings.map((spelling, at) => [spelling, counts[at]!]);
}

export function unpackSpellings(bytes: Uint8Array): Spellings {
  const vocabulary = unpackVocabulary(bytes);
  return { vocabulary, folded: vocabulary.map(([spelling]) => fold(spelling)) };
}

export function joinVocabularies(vocabularies: Vocabulary[]): Vocabulary {
  const counts = new Map<string, number>();
  for (const vocabulary of vocabularies) {
    for (const [spelling, count] of vocabulary) counts.set(spelling, (counts.get(spelling) ?? 0) + count);
  }
  return [...counts];
}
