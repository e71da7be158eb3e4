import fc from "fast-check";
import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { expect, test } from "vitest";
import { neighboursOf } from "../../shared/mining/expand.ts";
import { shortlist } from "../../shared/mining/shortlist.ts";
import { latentColumns } from "../../shared/mining/svd.ts";

const expandTerms = (terms, texts, limit) => shortlist(neighboursOf(terms, texts, limit), limit);
const terms = (positive, negative = []) => ({ defining: [], positive, negative });
const PAGES = [
  "car; engine; wheel; garage",
  "car; engine; brake",
  "automobile; engine; wheel; brake",
  "automobile; wheel; garage; engine",
  "soup; onion; garlic",
  "soup; garlic; pepper",
  "onion; pepper; garlic",
];

test("a synonym is found though no page holds both words", () => {
  const proposals = expandTerms(terms(["cars"]), [...PAGES, ...fillers()], 30);

  expect(proposals.map(({ term }) => term).sort()).toEqual(["automobile", "brake", "engine", "garage", "wheel"]);
  expect(proposals.find(({ term }) => term === "automobile")).toMatchObject({
    near: "cars",
    counts: { all: { holding: 2 } },
  });
});

/** Pages on other subjects, which leave the latent space one dimension for each. */
function fillers() {
  return [..."abcdefg"].flatMap((subject) => Array(4).fill(`${subject}foo; ${subject}bar`));
}

test("negative terms are expanded too", () => {
  const proposals = expandTerms(terms(["car"], ["soup"]), PAGES, 30);

  expect(proposals).toContainEqual(expect.objectContaining({ term: "garlic", list: "negative", near: "soup" }));
});

test("terms that the pages lack are refused by name of the cause", () => {
  expect(() => expandTerms(terms(["zeppelin"]), PAGES, 30)).toThrow(/No defining or positive term .* 7 pages/);
});

test("the truncated SVD agrees with the full one, of any shape and rank", () => {
  const matrices = fc
    .integer({ min: 1, max: 30 })
    .chain((width) =>
      fc.array(fc.array(fc.nat(3), { minLength: width, maxLength: width }), { minLength: 1, maxLength: 12 }),
    )
    .filter((rows) => rows.flat().some(Boolean));
  fc.assert(
    fc.property(matrices, (dense) => {
      const rows = dense.map((row) => ({ ids: Int32Array.from(row.keys()), values: Float32Array.from(row) }));
      const latent = latentColumns(rows, dense[0].length, 3);
      const { diagonal } = new SingularValueDecomposition(new Matrix(dense), { autoTranspose: true });
      for (const [axis, expected] of diagonal.slice(0, 3).entries()) {
        expect(axis < latent.columns ? Math.hypot(...latent.getColumn(axis)) : 0).toBeCloseTo(expected, 4);
      }
    }),
    { seed: 4, numRuns: 60 },
  );
});
