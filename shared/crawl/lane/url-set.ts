import { hashText } from "../../text/hash.ts";

/** URLs by their 53-bit hashes, which take a twentieth of the memory that a record of each would. */
export class UrlSet {
  size = 0;
  /** A hash table in which 0 is empty. */
  #slots = new Float64Array(64);

  has(url: string): boolean {
    return this.size > 0 && this.#slots[this.#slotOf(hashText(url) + 1)] !== 0;
  }

  add(url: string): void {
    const hash = hashText(url) + 1;
    const slot = this.#slotOf(hash);
    if (this.#slots[slot] !== 0) return;
    this.#slots[slot] = hash;
    if (++this.size > this.#slots.length * 0.7) this.#grow();
  }

  #slotOf(hash: number): number {
    const slots = this.#slots;
    let slot = hash & (slots.length - 1);
    while (slots[slot] !== 0 && slots[slot] !== hash) slot = (slot + 1) & (slots.length - 1);
    return slot;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Float64Array(old.length * 2);
    for (const hash of old) if (hash !== 0) this.#slots[this.#slotOf(hash)] = hash;
  }
}
