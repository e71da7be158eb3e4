import { scanWords } from "../text/words.ts";
import { addTo, dot, type Vector, vectorsOf } from "./vectors.ts";

export interface Cluster {
  name: string;
  /** Places among the texts. */
  members: number[];
}

/** Groups are joined while their texts are on average this alike. */
const LEAST_LIKENESS = 0.04;
const MOST_CLUSTERS = 12;
const MOST_NAME_WORDS = 3;

/** Average-link clustering, which unlike k-means needs no count of clusters and lets their sizes differ. */
function group(vectors: Vector[], dimensions: number): number[][] {
  const likeness = vectors.map((vector) => {
    const dense = new Float64Array(dimensions);
    addTo(dense, vector);
    return vectors.map((other) => dot(dense, other));
  });
  const groups = new Map(vectors.map((_, at) => [at, [at]]));
  for (;;) {
    let [most, kept, joined] = [LEAST_LIKENESS, -1, -1];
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

/** By their terms, the short runs of words that could name a cluster, as the text spells them. */
function phrasesOf(text: string, sought: ReadonlySet<string>): Map<string, string> {
  const phrases = new Map<string, string>();
  let run: { term: string; start: number; end: number; isFiller: boolean }[] = [];
  scanWords(text, ({ term, isStopWord }, start, end) => {
    if (!/^[ _-]?$/.test(text.slice(run.at(-1)?.end ?? start, start))) run = [];
    run = [...run.slice(1 - MOST_NAME_WORDS), { term, start, end, isFiller: isStopWord || /^\d+$/.test(term) }];
    if (run.at(-1)!.isFiller) return;
    run.forEach((first, at) => {
      const words = run.slice(at);
      if (first.isFiller || end - first.start < 2 || words.every((word) => word.isFiller || sought.has(word.term)))
        return;
      const key = words.map((word) => word.term).join(" ");
      if (!phrases.has(key)) phrases.set(key, text.slice(first.start, end));
    });
  });
  return phrases;
}

/** The phrase that most members have and the fewest other texts do. Longer ones read better, so they get an edge. */
function nameOf(members: number[], phrases: Map<string, string>[], taken: Set<string>): string | undefined {
  const inside = new Map<string, number>();
  for (const member of members) for (const key of phrases[member]!.keys()) inside.set(key, (inside.get(key) ?? 0) + 1);
  let [most, chosen] = [0, ""];
  for (const [key, count] of inside) {
    if (count < 2 || taken.has(key)) continue;
    const everywhere = phrases.filter((ofText) => ofText.has(key)).length;
    const worth = (count / (members.length + everywhere)) * Math.sqrt(key.split(" ").length);
    if (worth > most) [most, chosen] = [worth, key];
  }
  taken.add(chosen);
  return members.map((member) => phrases[member]!.get(chosen)).find(Boolean);
}

/** Sorts the texts of a query's results into named groups, largest first. A text like no other is in none. */
export function clustersOf(texts: string[], sought: ReadonlySet<string>): Cluster[] {
  const { vectors, terms } = vectorsOf(texts);
  const phrases = texts.map((text) => phrasesOf(text, sought));
  const taken = new Set<string>();
  return group(vectors, terms.length)
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_CLUSTERS)
    .flatMap((members) => {
      const name = nameOf(members, phrases, taken);
      return name ? { name, members: members.sort((a, b) => a - b) } : [];
    });
}
