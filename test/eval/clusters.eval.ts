import { join } from "node:path";
import { clustersOf } from "../../shared/search/clusters.ts";
import { addTo, dot } from "../../shared/search/vectors.ts";
import { termsOf, wordsOf } from "../../shared/text/words.ts";
import { type Figure, mean, readJsonLines } from "./evaluation.ts";

const RESTARTS = 10;

function countsOf<T>(values: T[]) {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

function adjustedRandIndex(truth: unknown[], found: unknown[]) {
  const pairs = (labels: unknown[]) => [...countsOf(labels).values()].reduce((sum, n) => sum + (n * (n - 1)) / 2, 0);
  const expected = (pairs(truth) * pairs(found)) / pairs(truth.map(() => 0));
  const agreed = pairs(truth.map((label, at) => `${label} ${found[at]}`));
  return (agreed - expected) / ((pairs(truth) + pairs(found)) / 2 - expected);
}

function tfIdf(texts: string[]) {
  const bags = texts.map((text) => countsOf(wordsOf(text).flatMap((word) => (word.isStopWord ? [] : word.term))));
  const holders = countsOf(bags.flatMap((bag) => [...bag.keys()]));
  const numbers = new Map([...holders.keys()].map((term, number) => [term, number]));
  const vectors = bags.map((bag) => {
    const weights = [...bag].map(([term, count]) => count * Math.log(texts.length / holders.get(term)!));
    const length = Math.hypot(...weights) || 1;
    return { terms: [...bag.keys()].map((term) => numbers.get(term)!), weights: weights.map((each) => each / length) };
  });
  return { vectors, dimensions: numbers.size };
}

/** Spherical k-means: the tightest of several seeded starts. */
function kMeans(texts: string[], k: number) {
  const { vectors, dimensions } = tfIdf(texts);
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 0x7fffffff;
    return seed;
  };
  const centreOf = (members: typeof vectors) => {
    const sum = new Float64Array(dimensions);
    for (const member of members) addTo(sum, member);
    const length = Math.hypot(...sum) || 1;
    return sum.map((each) => each / length);
  };
  const runs = Array.from({ length: RESTARTS }, () => {
    let centres = Array.from({ length: k }, () => centreOf([vectors[random() % vectors.length]]));
    for (let previous = 0; ; ) {
      const likeness = vectors.map((vector) => centres.map((centre) => dot(centre, vector)));
      const labels = likeness.map((row) => row.indexOf(Math.max(...row)));
      const fit = mean(likeness.map((row) => Math.max(...row)));
      if (fit <= previous) return { labels, fit };
      previous = fit;
      centres = centres.map((_, cluster) => centreOf(vectors.filter((_, at) => labels[at] === cluster)));
    }
  });
  return runs.sort((a, b) => b.fit - a.fit)[0].labels;
}

/** Both sides cluster all 100 results, and are judged on those with one subtopic. k-means is told how many there are. */
export default async function evaluate(data: string): Promise<Figure[]> {
  const all = readJsonLines(join(data, "clusters/results.jsonl.gz"));
  const scores = [...new Set(all.map(({ topic }) => topic))].map((topic) => {
    const results = all.filter((result) => result.topic === topic);
    const texts = results.map(({ title, snippet }) => `${title}\n${snippet}`);
    const judged = <T>(labels: T[]) => labels.filter((_, at) => results[at].subtopics.length === 1);
    const truth = judged(results.map(({ subtopics }) => subtopics[0]));
    const clusters = clustersOf(texts, new Set(termsOf(results[0].query)));
    const shown = texts.map((_, at) => clusters.find(({ members }) => members.includes(at))?.name ?? `alone ${at}`);
    return [shown, kMeans(texts, new Set(truth).size)].map((labels) =>
      adjustedRandIndex(truth, judged<unknown>(labels)),
    );
  });
  return [
    {
      label: `adjusted Rand index, mean of ${scores.length} queries`,
      value: mean(scores.map(([ours]) => ours)),
      baseline: `k-means on TF-IDF ${mean(scores.map(([, peer]) => peer)).toFixed(3)}`,
      target: "above it",
    },
  ];
}
