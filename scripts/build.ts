import { cp, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { writeGraph } from "../shared/lexicon/compile.ts";
import { buildWebApp } from "./build-web.ts";
import { namedExports } from "./named-exports.ts";
import { noticesFor } from "./notices.ts";
import { addOnnxRuntime, ONNX_RUNTIME } from "./onnx-runtime.ts";
import { writeReplySchemas } from "./reply-schemas.ts";

/** Users install only what holds native code or data files. All else is a development dependency, and is bundled. */
const UNBUNDLED = [...Object.keys(manifest.dependencies), ONNX_RUNTIME];

await rm("dist", { recursive: true, force: true });
const [{ metafile }] = await Promise.all([
  build({
    entryPoints: {
      vortal: "cli/main.ts",
      crawler: "cli/crawler-main.ts",
      worker: "shared/adapters/node/step-worker.ts",
    },
    outdir: "dist",
    bundle: true,
    splitting: true,
    external: UNBUNDLED,
    platform: "node",
    format: "esm",
    target: "node20.19",
    minifyWhitespace: true,
    metafile: true,
    plugins: [namedExports],
    // Bundled CommonJS still requires Node's own modules.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
  }),
  cp("examples/site", "dist/demo-site", { recursive: true }),
  addOnnxRuntime("dist", [`${process.platform}/${process.arch}`]),
  buildWebApp("dist/web"),
]);
await writeFile("dist/THIRD-PARTY-NOTICES.txt", noticesFor(Object.keys(metafile.inputs)));
await writeGraph("dist");
await writeReplySchemas("dist");
