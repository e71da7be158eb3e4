import { join } from "node:path";
import { readJsonLines } from "./evaluation.ts";

export const readArticles = (data: string) => readJsonLines(join(data, "labelled-web/pages.jsonl.gz"));

export const readSubjects = (data: string): string[] =>
  readJsonLines(join(data, "labelled-web/tasks.jsonl")).map(({ subject }) => subject);

/** Labels nest: an article on "Science.Biology.Birds" is on "Science.Biology" too. */
export const isAbout = (article, subject: string): boolean =>
  article.subjects.some((label) => `${label}.`.startsWith(`${subject}.`));

/** The labels of 35 to 260 articles that are no task's. The link weights are fitted on every other one. */
export function furtherSubjects(data: string) {
  const [articles, tasks] = [readArticles(data), readSubjects(data)];
  const withBroader = (label: string) => label.split(".").map((_, at, parts) => parts.slice(0, at + 1).join("."));
  const labels = [...new Set<string>(articles.flatMap(({ subjects }) => subjects.flatMap(withBroader)))]
    .filter((label) => {
      const size = articles.filter((article) => isAbout(article, label)).length;
      return size >= 35 && size <= 260 && !tasks.includes(label);
    })
    .sort();
  return { fitted: labels.filter((_, at) => at % 2 === 0), heldOut: labels.filter((_, at) => at % 2 === 1) };
}

/** A label as a person would type it: "Science.Physics.Space_Astronomy" is "Space Astronomy". */
export const wordsOfLabel = (label: string): string => label.split(".").at(-1)!.replaceAll("_", " ");

/** An article's first sentence, after the captions of its pictures. */
export function firstSentenceOf({ text }): string {
  const paragraphs = text.split(/\n+/);
  const first = paragraphs.find((it) => it.length > 80 && it.includes(".") && !it.includes("Enlarge")) ?? paragraphs[0];
  return (/^.{40,}?[a-z)]{2}\.(?= [A-Z]|$)/.exec(first)?.[0] ?? first).slice(0, 400);
}
