/** A binary heap. `before` says which of two items leaves first. */
export class Heap<T> {
  #items: T[] = [];
  readonly #before: (a: T, b: T) => boolean;

  constructor(before: (a: T, b: T) => boolean) {
    this.#before = before;
  }

  get size(): number {
    return this.#items.length;
  }

  /** The top of the heap: its first item, and others that leave soon, in no order. */
  leading(count: number): T[] {
    return this.#items.slice(0, count);
  }

  retain(wanted: (item: T) => boolean): void {
    const kept = this.#items.filter(wanted);
    this.#items = [];
    for (const item of kept) this.push(item);
  }

  peek(): T | undefined {
    return this.#items[0];
  }

  push(item: T): void {
    const items = this.#items;
    let at = items.length;
    for (; at > 0 && this.#before(item, items[(at - 1) >> 1]!); at = (at - 1) >> 1) items[at] = items[(at - 1) >> 1]!;
    items[at] = item;
  }

  pop(): T | undefined {
    const items = this.#items;
    const [first, last] = [items[0], items.pop()];
    if (items.length === 0) return first;
    let at = 0;
    for (let child = 1; child < items.length; at = child, child = 2 * at + 1) {
      if (child + 1 < items.length && this.#before(items[child + 1]!, items[child]!)) child++;
      if (!this.#before(items[child]!, last!)) break;
      items[at] = items[child]!;
    }
    items[at] = last!;
    return first;
  }
}
