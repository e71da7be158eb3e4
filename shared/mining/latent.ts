import { dot, normalised } from "../text/vector.ts";
import type { Corpus } from "./corpus.ts";
import { latentColumns, type SparseRow } from "./svd.ts";

/** The cost of the SVD grows with its square. */
const MAX_RANK = 50;
/** The weight of a made-up term that is in every row. It is too faint to move the axes. */
const FAINT = 1e-3;

/** Log TF-IDF rows of unit length, with a column for each candidate of `vocabulary` and a last for the made-up term. */
function weighted({ candidates, pages }: Corpus, vocabulary: number[]): SparseRow[] {
  const columnOf = new Int32Array(candidates.length).fill(-1);
  for (const [column, id] of vocabulary.entries()) columnOf[id] = column;
  const holding = new Int32Array(candidates.length);
  for (const { ids } of pages) for (const id of ids) holding[id]!++;
  return pages.map(({ ids, counts }) => {
    const kept = [...ids.keys()].filter((at) => columnOf[ids[at]!]! >= 0);
    const values = kept.map((at) => Math.log1p(counts[at]!) * Math.log(1 + pages.length / holding[ids[at]!]!));
    return {
      ids: Int32Array.of(...kept.map((at) => columnOf[ids[at]!]!), vocabulary.length),
      values: Float32Array.of(...normalised(values), FAINT),
    };
  });
}

/**
 * Latent semantic analysis: a direction for each candidate of `vocabulary`. What a term would have from merely being
 * everywhere is taken out, or else the commonest words would be near every term.
 */
export function latentDirections(corpus: Corpus, vocabulary: number[]): Float32Array[] {
  // Terms only come together when there are far fewer dimensions than rows.
  const rank = Math.min(MAX_RANK, Math.ceil(1.5 * Math.sqrt(corpus.pages.length)));
  const latent = latentColumns(weighted(corpus, vocabulary), vocabulary.length + 1, rank);
  const everywhere = normalised(latent.getRow(vocabulary.length));
  return vocabulary.map((_, column) => {
    const point = latent.getRow(column);
    const shared = dot(point, everywhere);
    return normalised(point.map((value, axis) => value - shared * everywhere[axis]!));
  });
}
