/** The two characters from `at`, in either letter case, as a small number. Other pairs may share it. */
const pairAt = (text: string, at: number): number => ((text.charCodeAt(at) & 31) << 5) | (text.charCodeAt(at + 1) & 31);

/** A pattern that starts with "<". Hopping from one "<" to the next finds it sooner than a regex does. */
export class TagPattern {
  readonly #sticky: RegExp;
  readonly #mayFollow = new Uint8Array(1 << 10);

  /** What follows the "<" of a match starts with the first two characters of one of `names`. */
  constructor(source: string, names: string[]) {
    this.#sticky = new RegExp(source, "iy");
    for (const name of names) this.#mayFollow[pairAt(name, 0)] = 1;
  }

  find(html: string, from: number): RegExpExecArray | undefined {
    for (let at = html.indexOf("<", from); at >= 0; at = html.indexOf("<", at + 1)) {
      if (!this.#mayFollow[pairAt(html, at + 1)]) continue;
      this.#sticky.lastIndex = at;
      const match = this.#sticky.exec(html);
      if (match) return match;
    }
    return undefined;
  }
}

export const endOf = (match: RegExpExecArray): number => match.index + match[0].length;
