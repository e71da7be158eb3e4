/**
 * A vector at two bits a dimension, in base64. A crawl keeps several anchors for each page, and this is a quarter of
 * the size of `packVector`'s for the same harvest.
 */
export type Sketch = string;

/** The four levels that best fit normally distributed values, and where the outer two begin, in standard deviations. */
const LEVELS = [-1.51, -0.453, 0.453, 1.51];
const OUTER = 0.98;

export function sketchOf(vector: Float32Array): Sketch {
  const outer = OUTER / Math.sqrt(vector.length);
  const bytes = Buffer.alloc(Math.ceil(vector.length / 4));
  vector.forEach((value, at) => {
    const level = Number(value > -outer) + Number(value > 0) + Number(value > outer);
    bytes[at >> 2]! |= level << (2 * (at & 3));
  });
  return bytes.toString("base64");
}

/** Fills `vector` with about the one that was sketched. */
export function unsketch(sketch: Sketch, vector: Float32Array): Float32Array {
  const bytes = Buffer.from(sketch, "base64");
  const deviation = 1 / Math.sqrt(vector.length);
  for (let at = 0; at < vector.length; at++) vector[at] = deviation * LEVELS[(bytes[at >> 2]! >> (2 * (at & 3))) & 3]!;
  return vector;
}
