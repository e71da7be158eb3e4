import type { Failure } from "../../fetch/outcome.ts";
import type { Platform, Step } from "../../ports/platform.ts";
import { Refusal } from "../../text/refusal.ts";
import { isSiteSearch } from "../../topic/site-search.ts";
import { findTopic } from "../../topic/store.ts";
import { computeOnPage, failureOfRefusal } from "../check/read.ts";
import { labelOfSubject, type Subject } from "../rules/syntax.ts";
import type { Unjudged, Verdicts } from "./verdicts.ts";
import type { Interest } from "./words.ts";

/** What a subject asks for. Throws a `Refusal` for a topic that is gone, or that takes every page. */
export async function interestOf(platform: Platform, { text, isTopic }: Subject): Promise<Interest> {
  if (!isTopic) return text;
  const topic = await findTopic(platform, text);
  if (!topic) throw new Refusal(`a rule names the topic "${text}", and there is none. See: vortal topic list`);
  if (isSiteSearch(topic)) throw new Refusal(`a rule names the topic "${text}", which has no terms to judge by`);
  const { description, defining, positive, negative, senses } = topic;
  return { description, defining, positive, negative, senses };
}

async function judged(platform: Platform, { subjects, items }: Unjudged, earlier?: Verdicts): Promise<Verdicts> {
  const { judge } = await import("./judge.ts");
  const verdicts: Verdicts = { subjects: { ...earlier?.subjects } };
  for (const { key } of items) verdicts.subjects[key] = [];
  for (const subject of subjects) {
    const { kept, caveat } = await judge(platform, await interestOf(platform, subject), items);
    for (const [at, { key }] of items.entries()) if (kept[at]) verdicts.subjects[key]!.push(labelOfSubject(subject));
    verdicts.caveat ??= caveat;
  }
  return verdicts;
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
  const verdicts = await judged(platform, result, input.verdicts).catch(failureOfRefusal);
  return "kind" in verdicts ? verdicts : computeJudged(platform, step, { ...input, verdicts });
}
