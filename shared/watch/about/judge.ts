import { setImmediate } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { SentenceModel } from "../../ports/model.ts";
import type { Platform } from "../../ports/platform.ts";
import { dot, normalised, openingOf } from "../../text/vector.ts";
import { findingsStep } from "./step.ts";
import type { Finding, Findings, Interest, Text } from "./words.ts";

/**
 * A logistic regression, shifted so that F1 is about best at 0. docs/items.md says what it was fitted on. Likeness to a part
 * counts against a text, so that news of a port is not taken for "port workers on strike"; so does being like anything.
 */
const WEIGHTS = {
  bias: -3.8,
  subject: 18.65,
  part: -8.04,
  examples: 7.28,
  background: -7.95,
  related: 1.99,
  partial: -3.88,
};
/** An example that is 0.2 more like the subject counts e times as much. */
const SHARPNESS = 5;
const NEAREST_BACKGROUND = 5;
/** About two minutes on Lambda, which is half of what a check may take. */
const MOST_EMBEDDED = 5000;
const BATCH = 200;

/** Watches of one feed ask about the same items at the same time. */
const vectors = new LRUCache<string, Promise<Float32Array>>({ max: MOST_EMBEDDED + 2000 });

function vectorsOf(model: SentenceModel, texts: string[]): Promise<Float32Array[]> {
  const keyOf = (text: string): string => `${model.id} ${text}`;
  const known = new Map(texts.map((text) => [text, vectors.get(keyOf(text))]));
  const missing = [...known.keys()].filter((text) => !known.get(text));
  const embedding = model.embed(missing);
  for (const [at, text] of missing.entries()) {
    const vector = embedding.then((all) => all[at]!);
    known.set(text, vector);
    vectors.set(keyOf(text), vector);
    vector.catch(() => vectors.delete(keyOf(text)));
  }
  return Promise.all(texts.map((text) => known.get(text)!));
}

function meanOf(all: Float32Array[], weights = all.map(() => 1)): Float32Array {
  const total = weights.reduce((sum, weight) => sum + weight);
  return all[0]!.map((_, at) => all.reduce((sum, vector, nth) => sum + weights[nth]! * vector[at]!, 0) / total);
}

/** Gives the log-odds that a text is about the subject. They depend on no other text, so one new item is enough. */
async function scorerOf(
  model: SentenceModel,
  found: Findings,
): Promise<(text: Float32Array, finding: Finding) => number> {
  const [[subject], parts, examples, background] = (await Promise.all(
    [[found.subject], found.parts, found.examples, found.background].map((texts) => vectorsOf(model, texts)),
  )) as [[Float32Array], Float32Array[], Float32Array[], Float32Array[]];
  const common = meanOf(background);
  const weights = examples.map((example) => Math.exp(SHARPNESS * dot(example, subject)));
  const typical =
    examples.length > 0 ? normalised(meanOf(examples, weights).map((it, at) => it - common[at]!)) : subject;
  return (text, { related, partial }) => {
    const nearest = Float32Array.from(background, (entry) => dot(entry, text))
      .sort()
      .slice(-NEAREST_BACKGROUND);
    return (
      WEIGHTS.bias +
      WEIGHTS.subject * dot(text, subject) +
      WEIGHTS.part * Math.max(...parts.map((part) => dot(text, part))) +
      WEIGHTS.examples * dot(text, typical) +
      (WEIGHTS.background * nearest.reduce((sum, likeness) => sum + likeness)) / NEAREST_BACKGROUND +
      WEIGHTS.related * related +
      WEIGHTS.partial * partial
    );
  };
}

/** Which of the texts are about a subject, and what a user should know if the sentence model did not read them all. */
export async function judge(
  platform: Platform,
  interest: Interest,
  texts: Text[],
): Promise<{ kept: boolean[]; caveat?: string }> {
  const [found, model] = await Promise.all([platform.compute(findingsStep, { interest, texts }), platform.model()]);
  const kept = found.findings.map(({ isAbout }) => isAbout);
  if (!model) return { kept, caveat: "judged by words alone, since there is no sentence model" };
  const doubtful = [...texts.keys()].filter((at) => !found.findings[at]!.isSettled);
  const scoreOf = doubtful.length > 0 && (await scorerOf(model, found));
  // In batches, since scoring holds up the thread that serves.
  for (let from = 0; scoreOf && from < Math.min(doubtful.length, MOST_EMBEDDED); from += BATCH) {
    const batch = doubtful.slice(from, from + BATCH);
    const embedded = await vectorsOf(
      model,
      batch.map((at) => openingOf(texts[at]!)),
    );
    for (const [nth, at] of batch.entries()) kept[at] = scoreOf(embedded[nth]!, found.findings[at]!) > 0;
    await setImmediate();
  }
  return {
    kept,
    caveat: doubtful.length > MOST_EMBEDDED ? `judged by words alone after the first ${MOST_EMBEDDED}` : undefined,
  };
}
