import { join } from "node:path";
import { build } from "esbuild";

/** Vortal's code compiled as it is for users. tsx would add a call to every closure that is made, to keep its name. */
export async function bundled<Exports = typeof import("./in-process.ts")>(name = "in-process"): Promise<Exports> {
  const outfile = join(import.meta.dirname, `../../node_modules/.cache/vortal/${name}.mjs`);
  const entryPoints = [join(import.meta.dirname, `${name}.ts`)];
  await build({ entryPoints, outfile, bundle: true, packages: "external", platform: "node", format: "esm" });
  return import(outfile);
}
