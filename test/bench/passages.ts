import { closeSync, mkdtempSync, openSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readJsonLines } from "../eval/evaluation.ts";

export const PASSAGES = Number(process.env.BENCH_PASSAGES ?? 100_000);
const WORDS = 100;
const RUN = 10;

/** Gives seeded whole numbers below its argument. */
export function randomFrom(seed: number) {
  let state = seed;
  return (below: number) => {
    state = (state * 48271) % 0x7fffffff;
    return state % below;
  };
}

function cutPassages(data: string) {
  const passages: { title: string; text: string }[] = [];
  for (const { title, text } of readJsonLines(join(data, "labelled-web/pages.jsonl.gz"))) {
    const words = text.split(/\s+/);
    for (let at = 0; at + WORDS <= words.length && passages.length < PASSAGES; at += WORDS) {
      passages.push({ title, text: words.slice(at, at + WORDS).join(" ") });
    }
  }
  return passages;
}

/**
 * Runs `work` in a scratch folder with a file of passages of 100 words. They are cut from the labelled web and, once
 * that is used up, generated: runs of ten words from passages near each other, and one new word.
 */
export async function withPassages(
  data: string,
  work: (corpus: { folder: string; file: string; bytes: number; texts: string[] }) => Promise<void>,
) {
  const cut = cutPassages(data);
  const random = randomFrom(1);
  const generated = () => {
    const near = random(cut.length - 50);
    const runs = Array.from({ length: WORDS / RUN }, () => {
      const start = random(WORDS - RUN);
      return cut[near + random(50)].text
        .split(" ", start + RUN)
        .slice(start)
        .join(" ");
    });
    return { title: cut[near].title, text: `${runs.join(" ")} ${random(2 ** 30).toString(36)}` };
  };
  const folder = mkdtempSync(join(tmpdir(), "vortal-bench-"));
  try {
    const file = join(folder, "passages.jsonl");
    const output = openSync(file, "w");
    let bytes = 0;
    for (let at = 0; at < PASSAGES; at++) {
      const passage = cut[at] ?? generated();
      bytes += Buffer.byteLength(passage.title + passage.text);
      writeSync(output, `${JSON.stringify({ _id: String(at), ...passage })}\n`);
    }
    closeSync(output);
    console.log(`  ${PASSAGES} passages (${PASSAGES - cut.length} of them generated), ${Math.round(bytes / 1e6)} MB`);
    await work({ folder, file, bytes, texts: cut.map(({ text }) => text) });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
