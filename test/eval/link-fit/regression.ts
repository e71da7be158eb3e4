export type Weights = Record<string, number>;

export interface Row {
  signals: Record<string, number>;
  onTopic: boolean;
}

const NEWTON_STEPS = 8;

export const weighted = (weights: Weights, { signals }: Row) =>
  Object.entries(signals).reduce((sum, [name, value]) => sum + (weights[name] ?? 0) * value, 0);

/** Logistic regression by Newton's method. `ridge` pulls each weight towards 0. */
export function regress(rows: Row[], names: string[], ridge: number): Weights {
  const inputs = rows.map(({ signals }) => Float64Array.of(1, ...names.map((name) => signals[name])));
  const size = names.length + 1;
  const weights = Array<number>(size).fill(0);
  for (let step = 0; step < NEWTON_STEPS; step++) {
    // The Hessian, with the gradient as its last column.
    const system = weights.map((weight, i) =>
      Float64Array.of(...weights.map((_, j) => (i === j ? ridge : 0)), -ridge * weight),
    );
    inputs.forEach((x, row) => {
      const chance = 1 / (1 + Math.exp(-x.reduce((sum, value, i) => sum + value * weights[i], 0)));
      for (let i = 0; i < size; i++) {
        for (let j = 0; j < size; j++) system[i][j] += chance * (1 - chance) * x[i] * x[j];
        system[i][size] += (Number(rows[row].onTopic) - chance) * x[i];
      }
    });
    for (const [i, pivot] of system.entries()) {
      for (const other of system.filter((each) => each !== pivot)) {
        const factor = other[i] / pivot[i];
        for (let j = i; j <= size; j++) other[j] -= factor * pivot[j];
      }
    }
    for (let i = 0; i < size; i++) weights[i] += system[i][size] / system[i][i];
  }
  return Object.fromEntries(["bias", ...names].map((name, i) => [name, weights[i]]));
}

/** Fits the order within each frontier, since only that decides what is fetched, then scales it to a probability. */
export function regressOrder(frontiers: Row[][], names: string[]): Weights {
  const pairs = frontiers.flatMap((rows) => {
    const [hits, misses] = [true, false].map((wanted) => rows.filter(({ onTopic }) => onTopic === wanted));
    return Array.from({ length: misses.length && Math.min(60, 4 * hits.length) }, (_, at) => {
      const [hit, miss, sign] = [hits[at % hits.length], misses[(at * 7) % misses.length], at % 2 ? 1 : -1];
      const differences = names.map((name) => [name, sign * (hit.signals[name] - miss.signals[name])]);
      return { signals: Object.fromEntries(differences), onTopic: sign > 0 };
    });
  });
  const order = regress(pairs, names, 1);
  const scored = frontiers.flat().map((row) => ({ ...row, signals: { scale: weighted(order, row) } }));
  const { bias, scale } = regress(scored, ["scale"], 1);
  return { bias, ...Object.fromEntries(names.map((name) => [name, scale * order[name]])) };
}
