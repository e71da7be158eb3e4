import { cp, rm } from "node:fs/promises";
import { build } from "esbuild";
import { writeGraph } from "../shared/lexicon/compile.ts";
import { buildWebApp } from "./build-web.ts";

await rm("dist", { recursive: true, force: true });
await Promise.all([
  build({
    entryPoints: { vortal: "cli/main.ts", worker: "cli/worker.ts" },
    outdir: "dist",
    bundle: true,
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "node20.19",
  }),
  cp("examples/site", "dist/demo-site", { recursive: true }),
  buildWebApp("dist/web"),
]);
await writeGraph("dist");
