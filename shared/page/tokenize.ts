import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";

/** With the private fields that are used here, which is why package.json names an exact version. */
const OpenTokenizer = Tokenizer as unknown as new (
  ...parameters: ConstructorParameters<typeof Tokenizer>
) => Pick<Tokenizer, "write" | "end"> & { buffer: string; index: number };

/** The library steps to the end of a text or a value one character at a time. This one jumps, in a single chunk. */
class JumpingTokenizer extends OpenTokenizer {
  fastForwardTo(code: number): boolean {
    const at = this.buffer.indexOf(String.fromCharCode(code), this.index + 1);
    this.index = at < 0 ? this.buffer.length - 1 : at;
    return at >= 0;
  }
}

/** Reports where a document's tags, attributes and texts are. Entities are left as written, so that it can jump. */
export function tokenize(html: string, callbacks: TokenizerCallbacks): void {
  const tokenizer = new JumpingTokenizer({ decodeEntities: false }, callbacks);
  tokenizer.write(html);
  tokenizer.end();
}
