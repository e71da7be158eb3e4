import { join } from "node:path";
import { modelSourceOf } from "../../shared/adapters/model/files.ts";
import { onnxModel } from "../../shared/adapters/model/onnx-model.ts";
import { emptyVectors, setVector, vectorAt, widthOf } from "../../shared/index/vectors.ts";
import { clustersOf } from "../../shared/search/clusters.ts";
import { addTo, dot } from "../../shared/search/vectors.ts";
import { openingOf } from "../../shared/text/vector.ts";
import { termsOf, wordsOf } from "../../shared/text/words.ts";
import { type Figure, mean, readJsonLines } from "./evaluation.ts";

const RESTARTS = 10;

const compute = async (step, input) => step.run(input);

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

/** As the index stores them, in two bits a dimension. */
function asStored(embeddings: Float32Array[]) {
  const vectors = emptyVectors("", widthOf(embeddings[0]), embeddings.length);
  for (const [row, embedding] of embeddings.entries()) setVector(vectors, row, embedding);
  return embeddings.map((_, row) => vectorAt(vectors, row));
}

/** Both sides cluster all 100 results, and are judged on those with one subtopic. k-means is told how many there are. */
export default async function evaluate(data: string): Promise<Figure[]> {
  const all = readJsonLines(join(data, "clusters/results.jsonl.gz"));
  const model = await onnxModel(modelSourceOf(process.env.VORTAL_MODEL), { compute, log: console.error })();
  const scores = [];
  for (const topic of new Set(all.map(({ topic }) => topic))) {
    const results = all.filter((result) => result.topic === topic);
    const texts = results.map(({ title, snippet }) => `${title}\n${snippet}`);
    const judged = <T>(labels: T[]) => labels.filter((_, at) => results[at].subtopics.length === 1);
    const truth = judged(results.map(({ subtopics }) => subtopics[0]));
    const sought = new Set(termsOf(results[0].query));
    const shown = (vectors: Float32Array[]) => {
      const clusters = clustersOf(texts.map((text, at) => ({ text, sought, vector: vectors[at] })));
      return texts.map((_, at) => clusters.find(({ members }) => members.includes(at))?.name ?? `alone ${at}`);
    };
    const embeddings = await model?.embed(results.map(({ title, snippet }) => openingOf({ title, text: snippet })));
    const sides = [shown(embeddings ? asStored(embeddings) : []), shown([]), kMeans(texts, new Set(truth).size)];
    scores.push(sides.map((labels) => adjustedRandIndex(truth, judged<unknown>(labels))));
  }
  const [ours, byWords, peer] = [0, 1, 2].map((side) => mean(scores.map((sides) => sides[side])));
  const baseline = `k-means on TF-IDF ${peer.toFixed(3)}`;
  return [
    { label: `adjusted Rand index, mean of ${scores.length} queries`, value: ours, baseline, target: "above it" },
    { label: "the same by words alone", value: byWords, baseline, target: "above it" },
  ];
}
