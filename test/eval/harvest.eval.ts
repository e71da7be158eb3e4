import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "../../shared/api/node-client.ts";
import { ON_LOOPBACK, startServe } from "../support/command.ts";
import { serveLabelledWeb } from "../support/labelled-web.ts";
import { type Figure, mean } from "./evaluation.ts";
import { type Curve, harvestChart } from "./harvest-chart.ts";
import { furtherSubjects, isAbout, readArticles, readSubjects } from "./subjects.ts";

const STEPS = 20;

/** Crawls with default settings and only what the task gives. The harvest is the tool's own verdict. */
async function crawlSubject(api: Client, web, subject: string, order: string, onTopic: Set<string>) {
  const { terms, seeds, budget } = await web.ask("task", subject);
  await web.ask("reset");
  const params = { topic: "subject" };
  const crawl = { maxPages: budget + seeds.length, render: "never", order };
  await api.call("POST /api/topics", { body: { name: params.topic, positive: terms, seeds, crawl } });
  let { status } = await api.call("POST /api/topics/{topic}/crawl", { params, body: {} });
  while (status === "running") {
    await api.pause(1000);
    ({ status } = await api.call("GET /api/topics/{topic}/crawl", { params }));
  }
  await api.call("DELETE /api/topics/{topic}", { params });

  const given = ["/robots.txt", ...seeds.map((seed) => decodeURIComponent(new URL(seed).pathname))];
  const hits = [...new Set<string>((await web.ask("log")).map(([, , path]) => decodeURIComponent(path)))]
    .filter((path) => path.startsWith("/wiki/") && !given.includes(path))
    .map((path) => onTopic.has(path));
  const curve = Array.from({ length: STEPS }, (_, step) => {
    const pages = Math.ceil(((step + 1) * budget) / STEPS);
    return hits.slice(0, pages).filter(Boolean).length / pages;
  });
  return { subject, harvest: (await web.ask("harvest", subject)).harvest, curve };
}

/** HARVEST_SUBJECTS lists other labels to crawl, and HARVEST_CHART names an SVG file for the curves. */
export default async function evaluate(data: string): Promise<Figure[]> {
  const subjects = process.env.HARVEST_SUBJECTS?.split(",") ?? readSubjects(data);
  const articles = readArticles(data);
  const pathsOn = (subject: string) =>
    new Set(articles.filter((each) => isAbout(each, subject)).map(({ id }) => `/wiki/${decodeURIComponent(id)}`));
  const folder = mkdtempSync(join(tmpdir(), "vortal-eval-"));
  const vortal = await startServe(["--data", folder, ...ON_LOOPBACK]);
  const headers = { authorization: `Bearer ${vortal.token}`, "content-type": "application/json" };
  const api = new Client((path, init) => fetch(new URL(path, vortal.url), { ...init, headers }), 100);
  const figures: Figure[] = [];
  const curves: Curve[] = [];
  try {
    for (const hosts of [1, 50]) {
      const web = await serveLabelledWeb(data, hosts);
      const where = hosts === 1 ? "1 host" : `${hosts} hosts`;
      const crawlAll = async (order: string) => {
        const crawls: Awaited<ReturnType<typeof crawlSubject>>[] = [];
        for (const subject of subjects) crawls.push(await crawlSubject(api, web, subject, order, pathsOn(subject)));
        const points = Array.from({ length: STEPS }, (_, step) => mean(crawls.map(({ curve }) => curve[step])));
        curves.push({ label: `${order}, ${where}`, points });
        return crawls.map(({ harvest }) => harvest);
      };
      try {
        const [focused, plain] = [await crawlAll("best-first"), await crawlAll("breadth-first")];
        const figure = (label, value, beside) => ({ label, value, baseline: `breadth-first ${beside.toFixed(3)}` });
        if (hosts === 1) figures.push(...subjects.map((subject, at) => figure(subject, focused[at], plain[at])));
        figures.push({ ...figure(`mean harvest, ${where}`, mean(focused), mean(plain)), target: "0.62" });
        if (hosts > 1 || process.env.HARVEST_SUBJECTS) continue;
        const harvests: number[] = [];
        for (const subject of furtherSubjects(data).heldOut)
          harvests.push((await crawlSubject(api, web, subject, "best-first", pathsOn(subject))).harvest);
        figures.push({ label: `mean harvest, ${harvests.length} subjects kept out of the fit`, value: mean(harvests) });
      } finally {
        web.stop();
      }
    }
  } finally {
    await vortal.stop();
    rmSync(folder, { recursive: true, force: true });
  }
  curves.sort((a, b) => a.label.localeCompare(b.label));
  if (process.env.HARVEST_CHART) writeFileSync(process.env.HARVEST_CHART, harvestChart(curves));
  return figures;
}
