import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Client } from "../../shared/api/node-client.ts";
import { ON_LOOPBACK, startServe } from "../support/command.ts";
import { clientOf } from "../system/support/stack-client.ts";
import { type Figure, mean } from "./evaluation.ts";

const MARKS = 10;

/**
 * Runs topic_quality.py, from beside the data folder, and gives what it indexed and the right pages for each subject.
 * With `instead`, the script only hands over each topic and budget, and keeps its web up until the next is asked for.
 */
async function* runScript(data: string, call: string, { env = {}, instead = false } = {}) {
  const program = [
    "import json, topic_quality as script",
    instead ? "script.indexed_by = lambda *task: task" : "",
    `for got, right in script.${call}: input(json.dumps([list(got), list(right)]) + "\\n")`,
  ];
  const python = spawn("python3", ["-B", "-c", program.join("\n")], {
    env: { ...process.env, PYTHONPATH: join(data, "../tools"), ...env },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const ended = new Promise((resolve) => python.once("close", resolve));
  for await (const line of createInterface(python.stdout)) {
    yield JSON.parse(line);
    python.stdin.write("\n");
  }
  if ((await ended) !== 0) throw new Error("topic_quality.py failed");
}

function qualityOf(got: string[], right: string[]) {
  const hits = got.filter((id) => right.includes(id)).length;
  return {
    precision: hits / (got.length || 1),
    recall: hits / right.length,
    f1: (2 * hits) / (got.length + right.length),
    pages: got.length,
  };
}

async function measure(
  label: string,
  target: string,
  subjects: AsyncIterable<[string[], string[]]>,
): Promise<Figure[]> {
  const rows = [];
  for await (const [got, right] of subjects) rows.push(qualityOf(got, right));
  const meanOf = (name: string) => mean(rows.map((row) => row[name]));
  const baseline = `precision ${meanOf("precision").toFixed(3)}, recall ${meanOf("recall").toFixed(3)}`;
  return [
    { label: `${label}: F1`, value: meanOf("f1"), baseline, target },
    { label: `${label}: pages in the smallest topic`, value: Math.min(...rows.map(({ pages }) => pages)) },
  ];
}

/** F1 before and after the pages of one review are marked by their labels. */
async function withMarks(api: Client, topic: object, maxPages: number, right: string[]) {
  const params = { topic: "t" };
  const idOf = ({ url }) => decodeURIComponent(url.split("/").at(-1));
  const settledF1 = async () => {
    while ((await api.call("GET /api/topics/{topic}/crawl", { params })).busy) await api.pause(5000);
    const query = { q: "", sort: "newest", limit: 1000 };
    const { hits } = await api.call("GET /api/topics/{topic}/search", { params, query });
    return qualityOf(hits.map(idOf), right).f1;
  };
  await api.call("POST /api/topics", { body: { name: params.topic, ...topic, crawl: { maxPages } } });
  await api.call("POST /api/topics/{topic}/crawl", { params, body: {} });
  const before = await settledF1();
  const review = await api.call("POST /api/topics/{topic}/review", { params, body: { limit: MARKS } });
  for await (const page of api.results(review)) {
    const body = { id: page.id, onTopic: right.includes(idOf(page)) };
    await api.call("POST /api/topics/{topic}/marks", { params, body });
  }
  const after = await settledF1();
  await api.call("DELETE /api/topics/{topic}", { params });
  return { before, after };
}

async function measureMarks(subjects: AsyncIterable<[[object, number], string[]]>): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), "vortal-eval-"));
  const vortal = await startServe(["--data", folder, ...ON_LOOPBACK]);
  const rows = [];
  try {
    for await (const [[topic, budget], right] of subjects)
      rows.push(await withMarks(clientOf(vortal), topic, budget, right));
  } finally {
    await vortal.stop();
    rmSync(folder, { recursive: true, force: true });
  }
  const [before, after] = [mean(rows.map((row) => row.before)), mean(rows.map((row) => row.after))];
  const baseline = `from ${before.toFixed(3)} to ${after.toFixed(3)}`;
  return [{ label: `encyclopedia: F1 gained by ${MARKS} marks`, value: after - before, baseline, target: "0.05" }];
}

/** TOPIC_SUBJECTS lists other labels of the encyclopedia, and TOPIC_PARTS some of the parts below. */
export default async function evaluate(data: string): Promise<Figure[]> {
  const encyclopedia = `encyclopedia(${JSON.stringify(process.env.TOPIC_SUBJECTS?.split(",") ?? [])})`;
  const parts = {
    encyclopedia: () => measure("encyclopedia", "0.62", runScript(data, encyclopedia)),
    kernel: () => measure("kernel manual", "0.72", runScript(data, "kernel()")),
    words: () =>
      measure("encyclopedia, no model", "0.48", runScript(data, encyclopedia, { env: { VORTAL_MODEL: "none" } })),
    marks: () => measureMarks(runScript(data, encyclopedia, { instead: true })),
  };
  const figures: Figure[] = [];
  for (const part of process.env.TOPIC_PARTS?.split(",") ?? Object.keys(parts)) figures.push(...(await parts[part]()));
  return figures;
}
