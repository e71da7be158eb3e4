import { expect, test } from "vitest";
import { ROW_BITS } from "../../shared/index/document-number.ts";
import { VectorSpace } from "../../shared/index/nearest.ts";
import { emptyVectors, packVectors, setVector, unpackVectors, vectorAt } from "../../shared/index/vectors.ts";
import { dot, normalised } from "../../shared/text/vector.ts";
import { randomFrom } from "../bench/passages.ts";

const random = randomFrom(1);
const randomVector = () =>
  normalised(Float32Array.from({ length: 384 }, () => random(1000) + random(1000) + random(1000) - 1498.5));
const near = (vector: Float32Array) => {
  const noise = randomVector();
  return normalised(vector.map((value, at) => 0.6 * value + 0.8 * noise[at]));
};

const query = randomVector();
const NEAR = 20;
const all = Array.from({ length: 12_000 }, (_, at) => (at < NEAR ? near(query) : randomVector()));

/** The places in `all` of the nearest, when it is cut into segments of this size. */
function nearestIn(size: number) {
  const segments = Array.from({ length: all.length / size }, () => emptyVectors("m", 12, size));
  const documents = Uint32Array.from(all, (vector, at) => {
    setVector(segments[Math.floor(at / size)], at % size, vector);
    return (Math.floor(at / size) << ROW_BITS) | (at % size);
  });
  const space = new VectorSpace(segments, documents);
  const found = space.nearest(query, 60, space.documents).sort((a, b) => b.likeness - a.likeness);
  return found.map(({ document }) => documents.indexOf(document));
}

test("the pages near a query are found among many, and the same ones however the index is split", () => {
  const found = nearestIn(12_000);
  expect(found.slice(0, NEAR).sort((a, b) => a - b)).toEqual([...Array(NEAR).keys()]);
  expect(nearestIn(1000)).toEqual(found);
});

test("a stored vector keeps its direction, in under 90 bytes", () => {
  const vectors = emptyVectors("m", 12, 1000);
  for (let row = 0; row < 1000; row++) setVector(vectors, row, all[NEAR + row]);
  const packed = packVectors(vectors);
  expect(packed.length).toBeLessThan(90_000);
  expect(dot(vectorAt(unpackVectors(packed, "m", 1000), 999), all[NEAR + 999])).toBeGreaterThan(0.9);
});
