import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ON_LOOPBACK, runCommand } from "../support/command.ts";
import { serveProvider } from "../support/providers.ts";
import { html, reply, serveSite } from "../support/site.ts";
import { collect, startVortal, temporaryFolder } from "../support/vortal.ts";

const ELECTRIC = "battery%1:06:00::";
const PAGES = {
  "/guns": html("Artillery", "The battery moved its gun and a missile launcher to the ridge."),
  "/mention": html("Torch", "It takes one battery."),
  "/cells": html("Battery", "Each battery has an electrode at either pole."),
};

test("senses lists a word's senses, and says so when there are none", async () => {
  const common = ["--data", temporaryFolder(), "--json"];
  const { lines } = await runCommand(["senses", "batteries", ...common]);
  expect(lines).toHaveLength(7);
  expect(lines[1]).toMatchObject({
    key: ELECTRIC,
    number: 2,
    gloss: expect.stringContaining("electricity"),
    synonyms: ["electric battery"],
  });
  expect(await runCommand(["senses", "VLCC", ...common])).toMatchObject({
    status: 0,
    stdout: "",
    stderr: expect.stringContaining("matched as itself"),
  });
});

test("rate takes URLs, files and records, and prints the best first and the failures last", async () => {
  const [site, folder] = [await serveSite(PAGES), temporaryFolder()];
  const [file, records] = [join(folder, "cells.html"), join(folder, "notes.jsonl")];
  writeFileSync(file, PAGES["/cells"]);
  writeFileSync(records, JSON.stringify({ _id: "note", title: "", text: "Buy a battery." }));
  const sources = [`${site.url}/gone`, `${site.url}/guns`, records, file];
  const { status, lines } = await runCommand([
    "rate",
    "battery",
    "--sense",
    "2",
    ...sources,
    "--data",
    folder,
    "--json",
    ...ON_LOOPBACK,
  ]);
  expect(lines).toMatchObject([
    {
      id: file,
      relevant: true,
      senseMatch: expect.closeTo(1, 1),
      rating: expect.any(Number),
      evidence: expect.any(Array),
    },
    { id: "note", relevant: true },
    { id: `${site.url}/guns`, relevant: false },
    { id: `${site.url}/gone`, error: expect.stringContaining("404") },
  ]);
  expect(status).toBe(1);
});

test("rate says which sense it took, and refuses one that the word lacks", async () => {
  const folder = temporaryFolder();
  const file = join(folder, "guns.html");
  writeFileSync(file, PAGES["/guns"]);
  const { stdout, stderr } = await runCommand(["rate", "battery voltage", file, "--data", folder]);
  expect(stderr).toMatch(/Took "battery" in sense 2 .* --sense "battery=NUMBER"/);
  expect(stdout).toMatch(/another sense.*against: .*missile \(gloss\)/s);
  expect(await runCommand(["rate", "battery", "--sense", "9", file, "--data", folder])).toMatchObject({
    status: 2,
    stdout: "",
  });
});

test("a job of many steps and pages gives every source once, best first", async () => {
  const { api } = startVortal();
  const site = await serveSite({ "*": PAGES["/mention"] });
  const urls = Array.from({ length: 40 }, (_, at) => ({ kind: "url", id: `u${at}`, url: `${site.url}/${at}` }));
  const records = Array.from({ length: 900 }, (_, at) => ({
    kind: "record",
    id: `r${at}`,
    title: "",
    text: "battery ".repeat(at % 7),
  }));
  const body = { query: "battery", senses: [ELECTRIC], sources: [...urls, ...records] };
  const results = await collect(api.results(await api.call("POST /api/rate", { body })));
  expect(results.map(({ id }) => id).sort()).toEqual(body.sources.map(({ id }) => id).sort());
  const ratings = results.map(({ rating }) => rating);
  expect(ratings).toEqual(ratings.toSorted((a, b) => b - a));
});

test("a search provider's results are visited and rated, and its failure is reported", async () => {
  const { api } = startVortal();
  const site = await serveSite(PAGES);
  const found = [...Object.keys(PAGES), "/unasked"].map((path) => ({ url: site.url + path }));
  await serveProvider("searxng", (query) => (query === "battery" ? found : reply(403)));
  const rate = async (query) =>
    collect(api.results(await api.call("POST /api/rate", { body: { query, senses: ["2"], search: 3 } })));
  expect(await rate("battery")).toMatchObject([
    { url: `${site.url}/cells`, title: "Battery", relevant: true },
    { url: `${site.url}/mention`, relevant: true },
    { url: `${site.url}/guns`, relevant: false },
  ]);
  expect(await rate("crane")).toEqual([{ id: "crane", error: expect.stringContaining("SearXNG") }]);
});

test("a draft topic's senses are told without saving it", async () => {
  const { api } = startVortal();
  const { terms } = await api.call("POST /api/senses/topic", { body: { defining: "crane", positive: "heron, marsh" } });
  expect(terms[0].senses.filter(({ wanted, pos }) => wanted && pos === "noun")).toMatchObject([
    { key: "crane%1:05:00::" },
  ]);
  expect((await api.call("GET /api/topics")).topics).toEqual([]);
});
