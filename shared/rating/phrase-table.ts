import type { Word } from "../text/words.ts";

/** Finds many phrases in a text in one pass, by their stems. */
export class PhraseTable<Value> {
  readonly #byFirstWord = new Map<number, { words: readonly Word[]; value: Value }[]>();

  add(words: readonly Word[], value: Value): void {
    const siblings = this.#byFirstWord.get(words[0]!.hash);
    if (siblings) siblings.push({ words, value });
    else this.#byFirstWord.set(words[0]!.hash, [{ words, value }]);
  }

  /** Visits each phrase that starts at a place from `start` to before `end`, in the text's order. */
  scan(
    text: readonly Word[],
    visit: (value: Value, place: number, length: number) => void,
    start = 0,
    end = text.length,
  ): void {
    for (let place = start; place < end; place++) {
      const candidates = this.#byFirstWord.get(text[place]!.hash);
      if (!candidates) continue;
      for (const { words, value } of candidates) {
        let same = 1;
        while (same < words.length && text[place + same]?.hash === words[same]!.hash) same++;
        if (same === words.length) visit(value, place, same);
      }
    }
  }
}
