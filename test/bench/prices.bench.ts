import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { type Benchmark, pythonPeer, race, seconds, spread } from "./benchmark.ts";
import { bundled } from "./bundled.ts";

/** Bytes in memory to a result. Each side has read the pages once before, as in a running server. */
const benchmark: Benchmark = async ({ data, rounds }) => {
  const { readOffer } = await bundled();
  const folder = join(data, "product-pages/html");
  const paths = readdirSync(folder).map((file) => join(folder, file));
  const bodies = paths.map((path) => gunzipSync(readFileSync(path)));
  const python = join(pythonPeer("extruct", ["extruct==0.18.0"]), "python");
  const cores: number[] = [];
  const readAll = async () => {
    const started = process.cpuUsage();
    const taken = await seconds(async () => {
      for (const body of bodies) await readOffer({ url: "", type: "text/html", body });
    });
    const { user, system } = process.cpuUsage(started);
    cores.push((user + system) / 1e6 / taken);
    return bodies.length / taken;
  };
  console.log(
    `  ${paths.length} product pages; Vortal's first pass, with compiling: ${Math.round(await readAll())} pages/s`,
  );
  await race("pages/s", rounds, {
    Vortal: readAll,
    async extruct() {
      const script = join(import.meta.dirname, "peers/extruct-prices.py");
      return paths.length / Number(execFileSync(python, [script], { input: paths.join("\n"), encoding: "utf8" }));
    },
  });
  console.log(`  With V8's compiling and collecting threads, Vortal kept ${spread(cores.slice(1))} cores busy`);
};

export default benchmark;
