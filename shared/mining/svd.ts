import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { mixBits } from "../text/hash.ts";

/** Column `ids[i]` holds `values[i]`. */
export interface SparseRow {
  ids: Int32Array;
  values: Float32Array;
}

/** Extra directions and passes make the leading ones accurate (Halko, Martinsson and Tropp 2011). */
const OVERSAMPLING = 10;
const POWER_ITERATIONS = 1;
/** A squared singular value below this share of the largest is rounding error. */
const NEGLIGIBLE = 1e-10;

// A is the sparse matrix. The dense ones beside it are flat, `width` numbers to a row.

/** A × dense, or Aᵀ × dense. ml-matrix has no sparse product, and A in full would not fit in memory. */
function multiply(
  rows: SparseRow[],
  dense: Float64Array,
  width: number,
  transposed?: { columns: number },
): Float64Array {
  const product = new Float64Array((transposed?.columns ?? rows.length) * width);
  rows.forEach(({ ids, values }, row) => {
    for (let at = 0; at < ids.length; at++) {
      const value = values[at]!;
      const from = (transposed ? row : ids[at]!) * width;
      const to = (transposed ? ids[at]! : row) * width;
      for (let k = 0; k < width; k++) product[to + k]! += value * dense[from + k]!;
    }
  });
  return product;
}

/** The principal axes of a tall matrix's rows, and its singular value along each, largest first. */
function axesOf(tall: Matrix): { axes: Matrix; singular: number[] } {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(tall.transpose().mmul(tall), {
    assumeSymmetric: true,
  });
  const floor = NEGLIGIBLE * Math.max(...realEigenvalues);
  const kept = [...realEigenvalues.keys()].filter((axis) => realEigenvalues[axis]! > floor).reverse();
  return {
    axes: eigenvectorMatrix.subMatrixColumn(kept),
    singular: kept.map((axis) => Math.sqrt(realEigenvalues[axis]!)),
  };
}

const matrixOf = (flat: Float64Array, width: number): Matrix => Matrix.from1DArray(flat.length / width, width, flat);

/**
 * VΣ of the truncated SVD A ≈ UΣVᵀ: each of A's columns as a point in at most `rank` dimensions. A must not be all
 * zeros. The random directions are fixed, so the same A gives the same result.
 */
export function latentColumns(rows: SparseRow[], columns: number, rank: number): Matrix {
  let width = Math.min(rank + OVERSAMPLING, rows.length, columns);
  let span: Float64Array = new Float64Array(columns * width).map((_, at) => mixBits(at + 1) / 2 ** 31);
  for (let pass = 0; pass <= POWER_ITERATIONS; pass++) {
    const sketch = matrixOf(multiply(rows, span, width), width);
    const { axes, singular } = axesOf(sketch);
    const orthonormal = sketch.mmul(axes.divRowVector(singular));
    width = singular.length;
    span = multiply(rows, Float64Array.from(orthonormal.to1DArray()), width, { columns });
  }
  const projected = matrixOf(span, width);
  const { axes } = axesOf(projected);
  return projected.mmul(axes.subMatrix(0, width - 1, 0, Math.min(rank, axes.columns) - 1));
}
