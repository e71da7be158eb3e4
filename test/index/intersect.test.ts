import fc from "fast-check";
import { expect, test } from "vitest";
import { intersect } from "../../shared/index/intersect.ts";
import { addPosting, bitmapLength, emptyPostings, fillBitmap } from "../../shared/index/postings.ts";

const RANGE = 256;

function listOf(documents: number[], mapped: boolean) {
  const postings = emptyPostings(documents.length);
  for (const document of documents) addPosting(postings, document, 1, 0);
  const bitmap = new Int32Array(bitmapLength(RANGE));
  fillBitmap(bitmap, postings);
  return mapped ? { ...postings, bitmap } : postings;
}

test("two lists meet at the same places whether neither, one or both have a bitmap", () => {
  const documents = fc.subarray([...Array(RANGE).keys()]);
  fc.assert(
    fc.property(documents, documents, fc.boolean(), fc.boolean(), (a, b, mapA, mapB) => {
      const expected = a.flatMap((document, at) => (b.includes(document) ? [at, b.indexOf(document)] : []));
      expect([...intersect(listOf(a, mapA), listOf(b, mapB))]).toEqual(expected);
    }),
    { seed: 3, numRuns: 200 },
  );
});
