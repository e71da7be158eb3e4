import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCommand } from "../support/command.ts";
import { searching, store } from "./support.ts";

test("the command searches for people, for a file of queries and for a spreadsheet", async () => {
  const { folder } = await searching({ a: "crude oil tanker", b: "oil lamp" });
  const queries = join(folder, "queries.jsonl");
  writeFileSync(queries, JSON.stringify({ _id: "q1", text: "oil -lmap" }));
  const search = (...args: string[]) => runCommand(["search", "t", ...args, "--data", folder]);
  const [people, batch, csv] = await Promise.all([
    search("crude", "tankre", "--explain"),
    search("--queries", queries, "--limit", "1", "--json"),
    search("oil -lamp", "--format", "csv"),
  ]);
  expect(people.stdout).toContain("word: crude: once; in 1 of 2 pages");
  expect(people.stdout).toContain("Showing results for crude tanker. Add --exact");
  expect(batch.lines).toMatchObject([{ id: "q1", corrected: "oil -lamp", hits: [{ id: "b" }] }]);
  expect(csv.stdout.trim().split("\r\n")).toEqual([expect.stringMatching(/^id,url/), expect.stringMatching(/^a,/)]);
});

test("the command searches all topics, insists on a word, and puts its locale's language first", async () => {
  const { folder, platform } = await searching([{ id: "en", language: "en", text: "apt apt tanker" }]);
  await store(platform, "u", [
    { id: "en", language: "en", text: "apt apt" },
    { id: "de", language: "de", text: "apt Pakete" },
  ]);
  const search = (args: string[], env = {}) => runCommand(["search", ...args, "--json", "--data", folder], env);
  const [all, exact, german, nowhere] = await Promise.all([
    search(["--all", "apt", "tanker"]),
    search(["t", "tankre", "--exact"]),
    search(["u", "apt"], { LANGUAGE: "", LC_ALL: "de_DE.UTF-8" }),
    search([]),
  ]);
  expect(all.lines[0].hits.map(({ topic }) => topic)).toEqual(["t", "u", "u"]);
  expect(exact.lines).toMatchObject([{ total: 0, didYouMean: "tanker" }]);
  expect(german.lines[0].hits[0].id).toBe("de");
  expect(nowhere.status).toBe(2);
});
