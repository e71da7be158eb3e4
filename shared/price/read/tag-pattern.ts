/** A pattern that starts with "<". Hopping from one "<" to the next finds it sooner than a regex does. */
export class TagPattern {
  readonly #sticky: RegExp;
  readonly #mayFollow = new Uint8Array(128);

  /** `seconds` are the characters that may follow the "<", in lower case. */
  constructor(source: string, seconds: string) {
    this.#sticky = new RegExp(source, "iy");
    for (const second of seconds + seconds.toUpperCase()) this.#mayFollow[second.charCodeAt(0)] = 1;
  }

  find(html: string, from: number): RegExpExecArray | undefined {
    for (let at = html.indexOf("<", from); at >= 0; at = html.indexOf("<", at + 1)) {
      if (!this.#mayFollow[html.charCodeAt(at + 1) & 127]) continue;
      this.#sticky.lastIndex = at;
      const match = this.#sticky.exec(html);
      if (match) return match;
    }
    return undefined;
  }
}

export const endOf = (match: RegExpExecArray): number => match.index + match[0].length;
