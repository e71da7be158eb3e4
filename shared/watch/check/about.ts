import type { Failure } from "../../fetch/outcome.ts";
import type { Platform, Step } from "../../ports/platform.ts";
import type { Interest } from "../../rating/about.ts";
import { isSiteSearch } from "../../topic/definition.ts";
import { findTopic } from "../../topic/store.ts";
import { labelOfSubject, type Subject } from "../rules/syntax.ts";
import { computeOnPage } from "./read.ts";
import type { Unjudged, Verdicts } from "./verdicts.ts";

/** What a subject asks for, or why it cannot be judged. */
export async function interestOf(platform: Platform, { text, isTopic }: Subject): Promise<Interest | string> {
  if (!isTopic) return { subjects: [text], unwanted: [] };
  const topic = await findTopic(platform, text);
  if (!topic) return `there is no topic named "${text}"`;
  if (isSiteSearch(topic)) return `the topic "${text}" has no terms to judge by`;
  const { description, defining, positive, negative, senses } = topic;
  return { subjects: [...defining, ...positive], description, unwanted: negative, senses };
}

async function judged(
  platform: Platform,
  { subjects, items }: Unjudged,
  earlier?: Verdicts,
): Promise<Verdicts | Failure> {
  const interests = await Promise.all(subjects.map((subject) => interestOf(platform, subject)));
  const fault = interests.find((interest) => typeof interest === "string");
  if (fault) return { kind: "failing", reason: fault };
  const { judgeTexts } = await import("../../rating/about.ts");
  const { kept, caveat } = await judgeTexts(platform, interests as Interest[], items);
  const labels = items.map(({ key }, at) => [key, subjects.filter((_, nth) => kept[nth]![at]).map(labelOfSubject)]);
  return { subjects: { ...earlier?.subjects, ...Object.fromEntries(labels) }, caveat };
}

const isUnjudged = (result: object): result is Unjudged => "kind" in result && result.kind === "unjudged";

/** Runs a step on a page, and again with the verdicts that its rules turn out to need. */
export async function computeJudged<Input extends { verdicts?: Verdicts }, Output extends object>(
  platform: Platform,
  step: Step<Input, Output | Unjudged>,
  input: NoInfer<Input>,
): Promise<Output | Failure> {
  const result = await computeOnPage(platform, step, input);
  if (!isUnjudged(result)) return result;
  const verdicts = await judged(platform, result, input.verdicts);
  return "kind" in verdicts ? verdicts : computeJudged(platform, step, { ...input, verdicts });
}
