import { setFlagsFromString } from "node:v8";

/** Node 20's defaults suit a process that runs for long. Compiling took a third of a short crawl's CPU time. */
const FOR_NODE_20 = [
  "--interrupt-budget=800000",
  // The HTTP parser's WebAssembly is compiled once.
  "--no-wasm-dynamic-tiering",
  "--no-wasm-tier-up",
  // The young heap reaches its full size in one step.
  "--semi-space-growth-factor=16",
];

export function tuneV8(): void {
  if (process.versions.node.startsWith("20.")) setFlagsFromString(FOR_NODE_20.join(" "));
}

/** By default each thread's heap may grow fourfold between collections. This saves a quarter of a crawl's memory. */
export const keepHeapsSmall = (): void => setFlagsFromString("--heap-growing-percent=50");
