interface Closable {
  close(): unknown;
}

/** What the demo has opened. A signal may come at any moment, so a part that is still opening is closed too. */
export class Opened {
  readonly #parts: Promise<Closable>[] = [];
  #closed: Promise<unknown> = Promise.resolve();
  isClosing = false;

  add<Part extends Closable>(open: () => Promise<Part>): Promise<Part> {
    if (this.isClosing) throw new Error("The demo is stopping.");
    const part = open();
    this.#parts.push(part);
    return part;
  }

  async closeLast(): Promise<void> {
    const part = this.#parts.pop()?.catch(() => undefined);
    this.#closed = this.#closed.then(async () => (await part)?.close());
    await this.#closed;
  }

  /** Closes every part, the latest first. */
  async close(): Promise<void> {
    this.isClosing = true;
    while (this.#parts.length > 0) await this.closeLast();
    await this.#closed;
  }
}
