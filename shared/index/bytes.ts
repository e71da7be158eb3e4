import { damaged } from "./packing.ts";

/** A growing buffer of bytes and variable-length integers. */
export class ByteWriter {
  length = 0;
  #bytes = new Uint8Array(1 << 12);

  varint(value: number): void {
    if (this.length + 5 > this.#bytes.length) this.#grow(5);
    const bytes = this.#bytes;
    let rest = value;
    for (; rest > 127; rest >>>= 7) bytes[this.length++] = rest | 128;
    bytes[this.length++] = rest;
  }

  append(source: Uint8Array, start = 0, end = source.length): void {
    if (this.length + end - start > this.#bytes.length) this.#grow(end - start);
    const bytes = this.#bytes;
    if (end - start > 32) {
      bytes.set(source.subarray(start, end), this.length);
      this.length += end - start;
    } else for (let at = start; at < end; at++) bytes[this.length++] = source[at]!;
  }

  /** Hands over a copy of what was written up to `end`, and keeps only the rest. */
  take(end = this.length): Uint8Array {
    const taken = this.#bytes.slice(0, end);
    this.#bytes.copyWithin(0, end, this.length);
    this.length -= end;
    return taken;
  }

  #grow(room: number): void {
    const larger = new Uint8Array(Math.max(this.#bytes.length * 2, this.length + room));
    larger.set(this.#bytes);
    this.#bytes = larger;
  }
}

export class ByteReader {
  at = 0;
  readonly #bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  varint(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.#bytes[this.at++];
      if (byte === undefined) throw damaged("a list ends early");
      value |= (byte & 127) << shift;
      if (byte < 128) return value;
    }
  }
}
