/** A long text left in pieces. Most of it is never read, and joining it would take longer than reading the rest. */
export class Pieces {
  length = 0;
  readonly #pieces: string[] = [];

  add(piece: string): void {
    this.#pieces.push(piece);
    this.length += piece.length;
  }

  slice(start: number, end: number): string {
    const parts: string[] = [];
    let offset = 0;
    for (const piece of this.#pieces) {
      if (offset >= end) break;
      if (offset + piece.length > start) parts.push(piece.slice(Math.max(start - offset, 0), end - offset));
      offset += piece.length;
    }
    return parts.join("");
  }

  /** Where the first `count` matches of a global pattern end. None spans two pieces. */
  *find(pattern: RegExp, count: number): Generator<number> {
    let [offset, found] = [0, 0];
    for (const piece of this.#pieces) {
      for (pattern.lastIndex = 0; found < count && pattern.test(piece); found++) yield offset + pattern.lastIndex;
      offset += piece.length;
    }
  }
}
