// What benchmarks time without a command or a server. They load it through `bundled`.
export { openEmbeddedStore } from "../../shared/adapters/embedded/store.ts";
export { startRuntime } from "../../shared/adapters/node/runtime.ts";
export { readOffer } from "../../shared/price/read/offer.ts";
export { openTopic } from "../../shared/search/open.ts";
export { preloadIndexes } from "../../shared/search/preload.ts";
export { parseQuery } from "../../shared/search/query/parse.ts";
export { best } from "../../shared/search/ranking/best.ts";
export { planOf } from "../../shared/search/ranking/plan.ts";
export { indexGenerated } from "./generated-index.ts";
