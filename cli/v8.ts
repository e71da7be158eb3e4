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

/**
 * A crawl runs much code on several threads, each of which compiles it anew. Optimising less thoroughly and sooner
 * takes a tenth off a thread's first 300 pages, and later ones are no slower. It adds 3% to `watch check --all`'s rate.
 */
const FOR_CRAWLS_ON_NODE_20 = [
  "--interrupt-budget=300000",
  "--max-inlined-bytecode-size-cumulative=100",
  "--no-turbo-loop-peeling",
];

function setOnNode20(flags: string[]): void {
  if (process.versions.node.startsWith("20.")) setFlagsFromString(flags.join(" "));
}

export const tuneV8 = (): void => setOnNode20(FOR_NODE_20);

/** After `tuneV8`, in a process that answers no searches. */
export const tuneForCrawling = (): void => setOnNode20(FOR_CRAWLS_ON_NODE_20);

/** By default each thread's heap may grow fourfold between collections. This saves 8% of a 1,200-page crawl's memory. */
export const keepHeapsSmall = (): void => setFlagsFromString("--heap-growing-percent=50");
