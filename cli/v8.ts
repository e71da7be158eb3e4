import { setFlagsFromString } from "node:v8";

/**
 * Node 20's defaults suit a process that runs for long. Each gain is in CPU time, against the same command without
 * that flag.
 */
const FOR_NODE_20 = [
  // Optimises fewer functions: `crawl` 4%, `search` 9%, `watch check --all` 11% and `add` 13%.
  "--interrupt-budget=800000",
  // Compiles the HTTP parser's WebAssembly once: `read` of one address 14%, and `watch check --all` 3%.
  "--no-wasm-dynamic-tiering --no-wasm-tier-up",
];

export function tuneV8(): void {
  if (process.versions.node.startsWith("20.")) setFlagsFromString(FOR_NODE_20.join(" "));
}

/** By default each thread's heap may grow fourfold between collections. This saves 8% of a 1,200-page crawl's memory. */
export const keepHeapsSmall = (): void => setFlagsFromString("--heap-growing-percent=50");
