import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { escaped } from "../../shared/page/markup/serialise.ts";
import { ON_LOOPBACK, runCommand } from "../support/command.ts";
import { type Figure, mean } from "./evaluation.ts";
import { HEADLINES, headlineItems } from "./headlines.ts";
import { firstSentenceOf, isAbout, readArticles, readSubjects, wordsOfLabel } from "./subjects.ts";

interface Case {
  subject: string;
  /** For each item, whether it is about the subject. */
  truth: boolean[];
}

const entryOf = ({ title, text }, at: number) =>
  `<item><title>${escaped(title)}</title><link>/${at}</link><description>${escaped(escaped(text))}</description></item>`;

/** Watches an empty feed with each rule, fills the feed, and gives the mean F1 of what each kind of rule alerts on. */
async function scoresOf(items: { title: string; text: string }[], cases: Case[], tests: string[], model?: string) {
  let entries = "";
  const server = createServer((_, response) => response.end(`<rss><channel>${entries}</channel></rss>`));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const folder = mkdtempSync(join(tmpdir(), "vortal-eval-"));
  const options = ["--data", join(folder, "data"), ...ON_LOOPBACK, "--json", ...(model ? ["--model", model] : [])];
  const vortal = async (...args: string[]) => (await runCommand([...options, "watch", ...args])).lines[0];
  const ruleOf = (test: string, { subject }: Case) => `if (${test}"${subject}")) notify()`;
  const rules = tests.flatMap((test) => cases.map((it) => ruleOf(test, it)));
  writeFileSync(join(folder, "watch.yaml"), JSON.stringify({ name: "feed", url, ignoreRobots: true, rules }));
  await vortal("add", join(folder, "watch.yaml"));
  await vortal("check", "feed");
  entries = items.map(entryOf).join("");
  const { alerts } = await vortal("check", "feed");
  server.close();
  rmSync(folder, { recursive: true });
  const f1Of = (test: string, one: Case) => {
    const kept = alerts.find(({ rule }) => rule === ruleOf(test, one))?.items ?? [];
    const right = kept.filter((item) => one.truth[Number(item.url.slice(url.length))]);
    return (2 * right.length) / (kept.length + one.truth.filter(Boolean).length);
  };
  return tests.map((test) => mean(cases.map((one) => f1Of(test, one))));
}

async function figuresOf(name: string, items, cases: Case[], target?: string): Promise<Figure[]> {
  const [about, contains] = await scoresOf(items, cases, ["about(", "contains(added(), "]);
  const [byWords] = await scoresOf(items, cases, ["about("], "none");
  return [
    { label: `${name}: F1 of about`, value: about, baseline: `contains ${contains.toFixed(3)}`, target },
    { label: `${name}: the same without the model`, value: byWords },
  ];
}

export default async function evaluate(data: string): Promise<Figure[]> {
  const articles = readArticles(data);
  const openings = articles.map((article) => ({ title: article.title, text: firstSentenceOf(article) }));
  const labels = readSubjects(data).map((label) => ({
    subject: wordsOfLabel(label),
    truth: articles.map((article) => isAbout(article, label)),
  }));
  const headlines = headlineItems();
  const typed = Object.keys(HEADLINES)
    .filter((_, at) => at % 2 === 1)
    .map((subject) => ({ subject, truth: headlines.map((item) => item.subject === subject) }));
  return [
    ...(await figuresOf(
      `${labels.length} subjects, ${articles.length} articles`,
      openings,
      labels,
      "0.25 above contains",
    )),
    ...(await figuresOf(`${typed.length} typed subjects, ${headlines.length} headlines`, headlines, typed)),
  ];
}
