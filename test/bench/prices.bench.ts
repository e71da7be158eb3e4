import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { readOffer } from "../../shared/price/inspect.ts";
import { type Benchmark, pythonPeer, race } from "./benchmark.ts";

/** Bytes in memory to a result, in CPU time. Each side has read the pages once before, as in a running server. */
const benchmark: Benchmark = async ({ data, rounds }) => {
  const folder = join(data, "product-pages/html");
  const paths = readdirSync(folder).map((file) => join(folder, file));
  const bodies = paths.map((path) => gunzipSync(readFileSync(path)));
  const python = join(pythonPeer("extruct", ["extruct==0.18.0"]), "python");
  const readAll = async () => {
    const started = process.cpuUsage();
    for (const body of bodies) await readOffer({ url: "", type: "text/html", body });
    const { user, system } = process.cpuUsage(started);
    return bodies.length / ((user + system) / 1e6);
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
};

export default benchmark;
