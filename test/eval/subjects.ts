import { join } from "node:path";
import { readJsonLines } from "./evaluation.ts";

export const readArticles = (data: string) => readJsonLines(join(data, "labelled-web/pages.jsonl.gz"));

export const readSubjects = (data: string): string[] =>
  readJsonLines(join(data, "labelled-web/tasks.jsonl")).map(({ subject }) => subject);

/** Labels nest: an article on "Science.Biology.Birds" is on "Science.Biology" too. */
export const isAbout = (article, subject: string): boolean =>
  article.subjects.some((label) => `${label}.`.startsWith(`${subject}.`));
