/** Turns texts into vectors of length 1, whose dot product says how alike the texts are in meaning. */
export interface SentenceModel {
  /** Changes with the weights. Vectors from models with different ids cannot be compared. */
  id: string;
  /** A vector for each text, from its first 128 tokens. It depends on that text alone. */
  embed(texts: string[]): Promise<Float32Array[]>;
  /** The same for a text that someone is waiting for, ahead of all others. */
  embedNow(text: string): Promise<Float32Array>;
}
