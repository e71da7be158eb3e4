import { dot as denseDot, normalised } from "../text/vector.ts";
import { type Excerpt, namesOf } from "./cluster-names.ts";
import { addTo, dot, vectorsOf } from "./vectors.ts";

export interface Cluster {
  name: string;
  /** Places among the results. */
  members: number[];
}

// Chosen on half of AMBIENT's queries.
/** Groups are joined while their results' words are on average this alike. */
const LEAST_LIKENESS = 0.03;
/** The pages of one site share many words, so they must also be this many times as alike as all results are. */
const LEAST_CONTRAST = 1.5;
/** What the likeness of two vectors counts beside that of the words, and how much more is then asked. */
const MEANING_WEIGHT = 0.5;
const LEAST_MEANING = 0.015;
const MOST_CLUSTERS = 12;

function likenessOfWords(excerpts: Excerpt[]): number[][] {
  const { vectors, terms } = vectorsOf(excerpts.map(({ text }) => text));
  return vectors.map((vector) => {
    const dense = new Float64Array(terms.length);
    addTo(dense, vector);
    return vectors.map((other) => dot(dense, other));
  });
}

/** What all results of one query share is taken out first. It is 0 where either has no vector. */
function likenessOfMeaning(excerpts: Excerpt[]): (a: number, b: number) => number {
  const known = excerpts.flatMap(({ vector }) => (vector ? [vector] : []));
  const mean = known[0]?.map((_, at) => known.reduce((sum, vector) => sum + vector[at]!, 0) / known.length);
  const own = excerpts.map(({ vector }) => vector && normalised(vector.map((value, at) => value - mean![at]!)));
  return (a, b) => (own[a] && own[b] ? denseDot(own[a], own[b]) : 0);
}

/** Average-link clustering, which unlike k-means needs no count of clusters and lets their sizes differ. */
function group(likeness: number[][], least: number): number[][] {
  const groups = new Map(likeness.map((_, at) => [at, [at]]));
  for (;;) {
    let [most, kept, joined] = [least, -1, -1];
    const left = [...groups.keys()];
    for (const a of left)
      for (const b of left) if (a < b && likeness[a]![b]! > most) [most, kept, joined] = [likeness[a]![b]!, a, b];
    if (kept < 0) return [...groups.values()];
    const [first, second] = [groups.get(kept)!, groups.get(joined)!];
    const share = first.length / (first.length + second.length);
    for (const other of left) {
      const mean = share * likeness[kept]![other]! + (1 - share) * likeness[joined]![other]!;
      likeness[kept]![other] = likeness[other]![kept] = mean;
    }
    first.push(...second);
    groups.delete(joined);
  }
}

/** Of the likeness of two different results. */
const meanOf = (likeness: number[][]): number =>
  likeness.reduce((sum, row, a) => row.reduce((all, value, b) => (a === b ? all : all + value), sum), 0) /
  (likeness.length * (likeness.length - 1));

/** Sorts a query's results into named groups, largest first. A result like no other is in none. */
export function clustersOf(excerpts: Excerpt[]): Cluster[] {
  const byWords = likenessOfWords(excerpts);
  const byMeaning = likenessOfMeaning(excerpts);
  const likeness = byWords.map((row, a) => row.map((words, b) => words + MEANING_WEIGHT * byMeaning(a, b)));
  const hasVectors = excerpts.some(({ vector }) => vector);
  const least = Math.max(LEAST_LIKENESS, LEAST_CONTRAST * meanOf(byWords)) + (hasVectors ? LEAST_MEANING : 0);
  const groups = group(likeness, least)
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_CLUSTERS);
  const names = namesOf(groups, excerpts);
  return groups.flatMap((members, at) =>
    names[at] ? { name: names[at], members: members.sort((a, b) => a - b) } : [],
  );
}
