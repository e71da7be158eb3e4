import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runCommand } from "../support/command.ts";
import { type Figure, mean, readJsonLines } from "./evaluation.ts";

/** Xapian 1.4.22's BM25 on the same titles and texts. */
const XAPIAN = { cranfield: 0.363, cacm: 0.498, scifact: 0.687 };

function readGrades(path: string) {
  const grades = new Map<string, Map<string, number>>();
  for (const line of readFileSync(path, "utf8").trim().split("\n").slice(1)) {
    const [query, document, grade] = line.split("\t");
    grades.set(query, (grades.get(query) ?? new Map()).set(document, Math.max(Number(grade), 0)));
  }
  return grades;
}

const gainAt10 = (grades: number[]) =>
  grades.slice(0, 10).reduce((sum, grade, at) => sum + grade / Math.log2(at + 2), 0);

async function ndcgOf(collection: string, scratch: string, model: string[]) {
  const unpacked = (name: string) => {
    const records = readJsonLines(join(collection, `${name}.gz`));
    writeFileSync(join(scratch, name), records.map((record) => JSON.stringify(record)).join("\n"));
    return join(scratch, name);
  };
  const data = mkdtempSync(join(scratch, "data-"));
  const vortal = async (...args: string[]) => {
    const { status, stderr, lines } = await runCommand([...args, "--json", "--data", data, ...model]);
    if (status !== 0) throw new Error(stderr);
    return lines;
  };
  await vortal("add", "eval", unpacked("corpus.jsonl"));
  const answers = await vortal("search", "eval", "--queries", unpacked("queries.jsonl"));
  return mean(
    [...readGrades(join(collection, "qrels.tsv"))].map(([query, grades]) => {
      const found = answers.find(({ id }) => id === query).hits.map(({ id }) => grades.get(id) ?? 0);
      return gainAt10(found) / gainAt10([...grades.values()].sort((a, b) => b - a));
    }),
  );
}

export default async function evaluate(data: string): Promise<Figure[]> {
  const scratch = mkdtempSync(join(tmpdir(), "vortal-eval-"));
  try {
    const figures: Figure[] = [];
    for (const [how, model, target] of [
      ["", [], "1.14"],
      [" by words alone", ["--model", "none"], "1.099"],
    ] as const) {
      const values: number[] = [];
      for (const [name, xapian] of Object.entries(XAPIAN)) {
        const value = await ndcgOf(join(data, "ranking", name), scratch, [...model]);
        values.push(value);
        figures.push({ label: `nDCG@10${how}, ${name}`, value, baseline: `Xapian ${xapian}`, target: "not below it" });
      }
      figures.push({
        label: `mean nDCG@10${how} against Xapian's`,
        value: mean(values) / mean(Object.values(XAPIAN)),
        target,
      });
    }
    return figures;
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
