import { mixBits } from "../../text/hash.ts";
import { scanWords, type Word } from "../../text/words.ts";

/** Words and other features are counted in tables of this size, by hash, so a model never outgrows them. */
export const SLOTS = 1 << 18;

export const slotOf = (hash: number): number => mixBits(hash) & (SLOTS - 1);

export const isContentWord = ({ isStopWord, folded }: Word): boolean =>
  !isStopWord && (folded.length > 1 ? folded.charCodeAt(0) > 57 : folded > "\u0e00");

/** The slots of a text's words in order, less stop words, numbers and single letters. */
export function slotsOf(text: string): number[] {
  const slots: number[] = [];
  scanWords(text, (word) => isContentWord(word) && slots.push(slotOf(word.hash)));
  return slots;
}

export const distinct = (slots: number[]): number[] => [...new Set(slots)];
