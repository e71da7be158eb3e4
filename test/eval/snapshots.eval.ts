import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { load } from "cheerio";
import { localClient } from "../../cli/local.ts";
import { openEmbeddedStore } from "../../shared/adapters/embedded/store.ts";
import { startRuntime } from "../../shared/adapters/node/runtime.ts";
import { textOf } from "../../shared/page/layout.ts";
import { readDocument } from "../../shared/page/read.ts";
import type { CheckResult } from "../../shared/watch/check/job.ts";
import type { DifferencePart } from "../../shared/watch/compare/difference.ts";
import { type Figure, readJsonLines } from "./evaluation.ts";

function daysOf(folder: string) {
  return readJsonLines(join(folder, "index.jsonl")).map((day) => ({
    ...day,
    page: gunzipSync(readFileSync(join(folder, day.file))),
  }));
}

/** Serves the pages one after the other on loopback, and checks a new watch of them through the API after each. */
async function replay(settings: object, pages: Buffer[]) {
  const folder = mkdtempSync(join(tmpdir(), "vortal-eval-"));
  const config = { delayMs: 0, allowNetworks: ["127.0.0.0/8"] };
  const runtime = startRuntime(openEmbeddedStore(folder), { config, log: console.error });
  const api = localClient(runtime);
  const results: CheckResult[] = [];
  const server = createServer((_, response) =>
    response.setHeader("content-type", "text/html").end(pages[results.length]),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  await api.call("POST /api/watches", {
    body: { name: "replay", url, ignoreRobots: true, every: "52w", render: "never", ...settings },
  });
  while (results.length < pages.length) {
    const job = await api.call("POST /api/watches/{watch}/check", { params: { watch: "replay" } });
    for await (const result of api.results(job)) results.push(result);
  }
  const history = { params: { watch: "replay" }, query: { limit: 200 } };
  const differences: DifferencePart[][] = [];
  for (const { version, changed } of (await api.call("GET /api/watches/{watch}/history", history)).versions) {
    const params = { watch: "replay", version: String(version) };
    if (changed)
      differences.unshift((await api.call("GET /api/watches/{watch}/history/{version}", { params })).difference);
  }
  server.close().closeAllConnections();
  await runtime.close();
  rmSync(folder, { recursive: true });
  return { results, differences };
}

async function scottishCells(folder: string): Promise<Figure[]> {
  const days = daysOf(folder);
  const labels = days.flatMap(({ upstream_cases_by_board: cases }, day) =>
    Object.entries(cases ?? {}).flatMap(([board, number]) =>
      /^\d+$/.test(String(number)) ? [{ day, board, number }] : [],
    ),
  );
  const figures: Figure[] = [];
  // A word that every header of the column has, and the header of the first day, which is reworded twice.
  for (const column of ["cases", "Number of Positive cases"]) {
    const values = Object.fromEntries(labels.map(({ board }) => [board, { row: board, column }]));
    const { results } = await replay(
      { values },
      days.map(({ page }) => page),
    );
    const value = labels.filter(({ day, board, number }) => results[day].values[board].number === number).length;
    figures.push({ label: `Scottish cells of ${labels.length}, column "${column}"`, value, target: "all" });
  }
  return figures;
}

/** A reference that shares no code with watches: the body's text by parse5, without any white space. */
function referenceText(page: Buffer) {
  const $ = load(page);
  $("script, style, noscript, template").remove();
  return $("body").text().replace(/\s+/g, "");
}

async function govukAlerts(folder: string): Promise<Figure[]> {
  // Each day twice, as a watch that runs more often than the page changes would see it.
  const pages = daysOf(folder).flatMap(({ page }) => [page, Buffer.concat([page, Buffer.from("<!-- again -->")])]);
  const texts = pages.map(referenceText);
  const { results, differences } = await replay({}, pages);
  const checks = results.map(({ alerts }, at) => ({
    alerted: alerts.length > 0,
    changed: at > 0 && texts[at] !== texts[at - 1],
  }));
  const changes = checks.filter(({ changed }) => changed);
  const others = checks.filter(({ changed }) => !changed);
  const side = (parts: DifferencePart[], other: string) =>
    parts.flatMap(({ kind, text }) => (kind === other ? [] : text)).join("");
  const versions = pages.filter((_, at) => at === 0 || checks[at].changed);
  const watched = await Promise.all(
    versions.map(async (body) => `${textOf((await readDocument({ url: "", type: "text/html", body })).root)}\n`),
  );
  const truthful = differences.filter(
    (it, at) => side(it, "added") === watched[at] && side(it, "removed") === watched[at + 1],
  );
  return [
    {
      label: `govuk differences whose sides are the two texts, of ${differences.length}`,
      value: truthful.length,
      target: "all",
    },
    {
      label: `govuk changes alerted, of ${changes.length}`,
      value: changes.filter(({ alerted }) => alerted).length,
      target: "all",
    },
    {
      label: `govuk alerts in ${others.length} checks with no change`,
      value: others.filter(({ alerted }) => alerted).length,
      target: "0",
    },
  ];
}

export default async function evaluate(data: string): Promise<Figure[]> {
  return [
    ...(await scottishCells(join(data, "snapshots/scotland"))),
    ...(await govukAlerts(join(data, "snapshots/govuk"))),
  ];
}
