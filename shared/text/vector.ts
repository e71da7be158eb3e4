/** What the sentence model reads of a page. The index and the topic both use this, so a page is embedded once. */
export const openingOf = ({ title, text }: { title: string; text: string }): string =>
  `${title}. ${text.slice(0, 1000)}`;

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at]! * b[at]!;
  return sum;
}

/** The same direction with length 1. A vector of zeros stays one. */
export function normalised(vector: ArrayLike<number>): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return Float32Array.from(vector, (value) => value / length);
}

/** A byte for each dimension, in base64. It keeps the direction to within about a degree. */
export function packVector(vector: Float32Array): string {
  const scale = 127 / Math.max(...vector.map(Math.abs));
  return Buffer.from(Int8Array.from(vector, (value) => Math.round(value * scale)).buffer).toString("base64");
}

export const unpackVector = (packed: string): Float32Array => normalised(new Int8Array(Buffer.from(packed, "base64")));
