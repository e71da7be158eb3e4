import { mixBits } from "../text/hash.ts";
import { scanWords, type Word } from "../text/words.ts";

/** A word or phrase that could be a term of a topic. */
export interface Candidate {
  /** As the pages spell it. */
  spelling: string;
  stems: string[];
  /** How many pages hold it. */
  pages: number;
}

/** A page as a sparse vector: candidate `ids[i]` occurs `counts[i]` times. */
export interface PageVector {
  ids: Int32Array;
  counts: Uint16Array;
  words: number;
}

/** Pages as the paper's vectors in keyword space. */
export interface Corpus {
  candidates: Candidate[];
  pages: PageVector[];
}

const LONGEST_PHRASE = 3;
/** The longest term that a topic takes. */
const LONGEST_SPELLING = 120;
const TALLY_MASK = (1 << 24) - 1;

type Visit = (hash: number, words: Word[], length: number, start: number, end: number) => void;

const isContentWord = ({ folded, isStopWord }: Word): boolean =>
  !isStopWord && (folded.length > 1 || folded > "\u0e00") && /^\p{L}/u.test(folded);

/** Visits each word and phrase, as the last `length` of `words`. No phrase crosses punctuation or ends on a stop word. */
function scanPhrases(text: string, visit: Visit): number {
  const words: Word[] = [];
  const starts: number[] = [];
  let previousEnd = 0;
  let unbroken = 0;
  scanWords(text, (word, start, end) => {
    const joined = start === previousEnd || (start === previousEnd + 1 && " -".includes(text[previousEnd]!));
    unbroken = joined ? unbroken + 1 : 1;
    previousEnd = end;
    words.push(word);
    starts.push(isContentWord(word) ? start : -1);
    if (starts.at(-1)! < 0) return;
    for (let length = 1, hash = 0; length <= Math.min(unbroken, LONGEST_PHRASE); length++) {
      const first = words.length - length;
      hash = mixBits(hash + words[first]!.hash);
      if (starts[first]! >= 0 && end - starts[first]! <= LONGEST_SPELLING) {
        visit(hash, words, length, starts[first]!, end);
      }
    }
  });
  return words.length;
}

/** By hash, at least the number of pages that hold each phrase. It spares the millions of rare ones an entry each. */
function tallyPages(texts: string[]): Uint8Array {
  const tally = new Uint8Array(TALLY_MASK + 1);
  const lastPage = new Uint8Array(TALLY_MASK + 1);
  texts.forEach((text, page) => {
    const mark = 1 + (page % 255);
    scanPhrases(text, (hash) => {
      const slot = hash & TALLY_MASK;
      if (lastPage[slot] !== mark && tally[slot]! < 255) tally[slot]!++;
      lastPage[slot] = mark;
    });
  });
  return tally;
}

interface Entry extends Candidate {
  id: number;
  lastPage: number;
  /** In `lastPage`. */
  count: number;
  /** The lead of `spelling` in a running majority vote. */
  votes: number;
}

function vote(entry: Entry, text: string, start: number, end: number): void {
  if (end - start === entry.spelling.length && text.startsWith(entry.spelling, start)) entry.votes++;
  else if (--entry.votes < 0) [entry.spelling, entry.votes] = [text.slice(start, end), 1];
}

/** A phrase that fewer than `leastPages` pages hold is mostly left out; check `pages` where it matters. */
export function corpusOf(texts: string[], leastPages: number): Corpus {
  const tally = tallyPages(texts);
  const entries = new Map<number, Entry>();
  const pages = texts.map((text, page): PageVector => {
    const found: Entry[] = [];
    const words = scanPhrases(text, (hash, seen, length, start, end) => {
      if (tally[hash & TALLY_MASK]! < leastPages) return;
      let entry = entries.get(hash);
      if (!entry) {
        const stems = seen.slice(-length).map((word) => word.term);
        entry = { id: entries.size, spelling: "", stems, pages: 0, lastPage: -1, count: 0, votes: 0 };
        entries.set(hash, entry);
      } else if (entry.stems.at(-1) !== seen.at(-1)!.term) return;
      if (entry.lastPage !== page) {
        [entry.lastPage, entry.count] = [page, 0];
        entry.pages++;
        found.push(entry);
      }
      entry.count++;
      vote(entry, text, start, end);
    });
    const ids = new Int32Array(found.map((entry) => entry.id));
    return { ids, counts: new Uint16Array(found.map((entry) => Math.min(entry.count, 0xffff))), words };
  });
  return { candidates: [...entries.values()], pages };
}
