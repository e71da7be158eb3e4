import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCommand } from "../support/command.ts";
import { searching } from "./support.ts";

test("the command searches for people, for a file of queries and for a spreadsheet", async () => {
  const { folder } = await searching({ a: "crude oil tanker", b: "oil lamp" });
  const queries = join(folder, "queries.jsonl");
  writeFileSync(queries, JSON.stringify({ _id: "q1", text: "oil -lamp" }));
  const search = (...args: string[]) => runCommand(["search", "t", ...args, "--data", folder]);
  const [people, batch, csv] = await Promise.all([
    search("crude", "tankre", "--explain"),
    search("--queries", queries, "--limit", "1", "--json"),
    search("oil -lamp", "--format", "csv"),
  ]);
  expect(people.stdout).toContain("word: crude: once; in 1 of 2 pages");
  expect(people.stdout).toContain("1 found. Did you mean: crude tanker");
  expect(batch.lines).toMatchObject([{ id: "q1", hits: [{ id: "b" }] }]);
  expect(csv.stdout.trim().split("\r\n")).toEqual([expect.stringMatching(/^id,url/), expect.stringMatching(/^a,/)]);
});
