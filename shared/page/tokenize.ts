import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";

export function tokenize(html: string, callbacks: TokenizerCallbacks): void {
  const tokenizer = new Tokenizer({ decodeEntities: false }, callbacks);
  tokenizer.write(html);
  tokenizer.end();
}
