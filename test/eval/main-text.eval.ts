import { join } from "node:path";
import { contentOf } from "../../shared/page/page.ts";
import { parseHtml } from "../../shared/page/read.ts";
import { type Figure, mean, readJsonLines } from "./evaluation.ts";

function shingles(text: string) {
  const words = text.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const counts = new Map<string, number>();
  const total = words.length === 0 ? 0 : Math.max(1, words.length - 3);
  for (let at = 0; at < total; at++) {
    const shingle = words.slice(at, at + 4).join(" ");
    counts.set(shingle, (counts.get(shingle) ?? 0) + 1);
  }
  return { counts, total };
}

/** Precision and recall over multisets of four-word shingles. Finding nothing scores 0 on both. */
export function overlap(found: string, truth: string) {
  const [ours, theirs] = [shingles(found), shingles(truth)];
  let shared = 0;
  for (const [shingle, count] of ours.counts) shared += Math.min(count, theirs.counts.get(shingle) ?? 0);
  return { precision: shared / (ours.total || 1), recall: shared / (theirs.total || 1) };
}

function summed(scores: ReturnType<typeof overlap>[]) {
  const [precision, recall] = [mean(scores.map((each) => each.precision)), mean(scores.map((each) => each.recall))];
  return { precision, recall, f1: (2 * precision * recall) / (precision + recall) };
}

export default async function evaluate(data: string): Promise<Figure[]> {
  const scores = readJsonLines(join(data, "articles/pages.jsonl.gz")).map(({ html, url, article_body }) =>
    overlap(contentOf(parseHtml(html, url)).text, article_body),
  );
  const { precision, recall, f1 } = summed(scores);
  const half = (parity: number) => summed(scores.filter((_, at) => at % 2 === parity)).f1;
  return [
    { label: `F1 on ${scores.length} articles`, value: f1, baseline: "Readability 0.947", target: "0.947" },
    { label: "precision", value: precision },
    { label: "recall", value: recall },
    { label: "F1 on the half that the rules were tuned on", value: half(0) },
    { label: "F1 on the other half", value: half(1) },
  ];
}
