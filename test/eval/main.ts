import "../support/loopback-only.ts";
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import build from "../support/build.ts";
import provideModel from "../support/model.ts";
import type { Evaluation } from "./evaluation.ts";

const available = readdirSync(import.meta.dirname).flatMap((file) => /^(.+)\.eval\.ts$/.exec(file)?.[1] ?? []);
const [folder, ...chosen] = process.argv.slice(2);
if (!folder || chosen.some((name) => !available.includes(name))) {
  console.error(`usage: npm run eval -- DATA_FOLDER [${available.join(" | ")}]...`);
  process.exit(2);
}

build();
await provideModel();
for (const name of chosen.length > 0 ? chosen : available) {
  const evaluate: Evaluation = (await import(`./${name}.eval.ts`)).default;
  console.log(`\n${name}`);
  for (const { label, value, baseline, target } of await evaluate(resolve(folder))) {
    const shown = Number.isInteger(value) ? String(value) : value.toFixed(3);
    console.log(
      `  ${label.padEnd(58)} ${shown.padStart(7)}  ${[baseline, target && `target ${target}`].filter(Boolean).join("; ")}`,
    );
  }
}
