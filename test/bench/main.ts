import "../support/loopback-only.ts";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import build from "../support/build.ts";
import provideModel from "../support/model.ts";
import type { Benchmark } from "./benchmark.ts";

const available = readdirSync(import.meta.dirname).flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);
const { values, positionals: chosen } = parseArgs({
  allowPositionals: true,
  options: { data: { type: "string", default: "../shared/data" }, rounds: { type: "string", default: "3" } },
});
if (chosen.some((name) => !available.includes(name))) {
  console.error(`usage: npm run bench -- [--data FOLDER] [--rounds N] [${available.join(" | ")}]...`);
  process.exit(2);
}

build();
await provideModel();
console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}`);
for (const name of chosen.length > 0 ? chosen : available) {
  const benchmark: Benchmark = (await import(`./${name}.bench.ts`)).default;
  console.log(`\n${name}`);
  await benchmark({ data: values.data, rounds: Number(values.rounds) });
}
