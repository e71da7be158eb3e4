import { type Estimate, logistic } from "./likeness.ts";
import { cosine, type Point, type Space } from "./point.ts";

/** How far an estimate's errors on two pages go together: the covariance of a Gaussian process. */
export type Kernel = (a: Point, b: Point) => number;

/** The variance that all pages share, and that of each space. The gain from ten marks is flat around these. */
const VARIANCE = { shared: 0.5, space: 10 };
/** Of what one yes or no says about log-odds near the threshold. */
const MARK_VARIANCE = 5;
/**
 * A mark against log-odds beyond these says more about its own page than about the topic, so it is believed only this
 * far: marking one top result off topic must not take the others with it.
 */
const SURPRISE = { least: -3, most: 0 };
const SWEEPS = 30;

/** Meanings are compared less the sample's mean, since all the pages of a crawl are somewhat alike. */
export function kernelOf(space: Space, sample: Point[]): Kernel {
  const byWords: Kernel = (a, b) => VARIANCE.shared + VARIANCE.space * cosine(a.words, b.words);
  if (space === "words") return byWords;
  const mean = new Float32Array(sample[0]?.meaning?.values.length ?? 0);
  for (const { meaning } of sample) {
    for (let at = 0; at < mean.length; at++) mean[at]! += meaning!.values[at]! / sample.length;
  }
  return (a, b) => {
    const [first, second] = [a.meaning!.values, b.meaning!.values];
    let sum = 0;
    for (let at = 0; at < first.length; at++) sum += (first[at]! - (mean[at] ?? 0)) * (second[at]! - (mean[at] ?? 0));
    return byWords(a, b) + VARIANCE.space * sum;
  };
}

/** Spreads what an estimate got wrong about the marked pages to the pages like them. */
export function correctByMarks(estimate: Estimate, kernel: Kernel, marks: [Point, boolean][]): Estimate {
  const gram = marks.map(([a]) => marks.map(([b]) => kernel(a, b)));
  const logOdds = marks.map(([page, onTopic]) =>
    onTopic ? Math.max(estimate(page), SURPRISE.least) : Math.min(estimate(page), SURPRISE.most),
  );
  const weights = marks.map(() => 0);
  // Coordinate ascent on the posterior. A logistic's slope is at most a quarter, so no step overshoots.
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    marks.forEach(([, onTopic], i) => {
      const step = (Number(onTopic) - logistic(logOdds[i]!) - weights[i]!) / (1 + gram[i]![i]! / 4);
      weights[i]! += step;
      for (let j = 0; j < marks.length; j++) logOdds[j]! += step * gram[i]![j]!;
    });
  }
  return (page) => marks.reduce((sum, [mark], i) => sum + weights[i]! * kernel(page, mark), estimate(page));
}

/** The places of the pages whose marks would remove most doubt from them all. So no two are much alike. */
export function mostInformative(kernel: Kernel, pages: [page: Point, doubt: number][], count: number): number[] {
  let covariance = pages.map(([a]) => pages.map(([b]) => kernel(a, b)));
  const chosen: number[] = [];
  while (chosen.length < Math.min(count, pages.length)) {
    const gains = covariance.map((row, i) => {
      const reach = row.reduce((sum, value, j) => sum + pages[j]![1] * value ** 2, 0);
      return chosen.includes(i) ? -1 : (pages[i]![1] * reach) / (row[i]! + MARK_VARIANCE);
    });
    const next = gains.indexOf(Math.max(...gains));
    const told = covariance[next]!;
    covariance = covariance.map((row, i) =>
      row.map((value, j) => value - (told[i]! * told[j]!) / (told[next]! + MARK_VARIANCE)),
    );
    chosen.push(next);
  }
  return chosen;
}
