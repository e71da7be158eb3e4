/** A long text left in pieces. Most of it is never read, and joining it would take longer than reading the rest. */
export class Pieces {
  length = 0;
  readonly #pieces: string[] = [];

  add(piece: string): void {
    this.#pieces.push(piece);
    this.length += piece.length;
  }

  slice(start: number, end: number): string {
    return this.between(start, end).join("");
  }

  between(start: number, end: number): string[] {
    const parts: string[] = [];
    let offset = 0;
    for (const piece of this.#pieces) {
      if (offset >= end) break;
      if (offset + piece.length > start) parts.push(piece.slice(Math.max(start - offset, 0), end - offset));
      offset += piece.length;
    }
    return parts;
  }

  /** Where the first `count` matches of a global pattern after `from` end, or else the text. None spans two pieces. */
  afterMatches(pattern: RegExp, count: number, from: number): number {
    let [offset, found] = [0, 0];
    for (const piece of this.#pieces) {
      pattern.lastIndex = Math.max(from - offset, 0);
      while (pattern.lastIndex < piece.length && pattern.test(piece)) {
        if (++found === count) return offset + pattern.lastIndex;
      }
      offset += piece.length;
    }
    return this.length;
  }
}
