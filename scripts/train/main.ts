import { writeFileSync } from "node:fs";
import { boost, type Settings } from "./boosting.ts";
import { modernPages } from "./data.ts";
import { blockExamples, typeExamples } from "./examples.ts";
import { isHeldOut, NAME_SETS, namePairs, trainMatcher } from "./product-names.ts";
import { regress } from "./regression.ts";

// Chosen by cross-validation over the training hosts.
const MAIN_TEXT: Settings = { trees: 100, depth: 5, rate: 0.1, ridge: 0.3, featureShare: 0.3, sampling: 40 };

/** A line for each tree or sign. */
function write(folder: string, source: string, model: object): void {
  const about = `Written by \`npm run train\`. Learnt from ${source}.`;
  const json = JSON.stringify({ about, ...model }).replace(/(?=\{"features")|(?="\w+\.\w+":\[)/g, "\n");
  writeFileSync(new URL(`../../shared/${folder}/weights.json`, import.meta.url), `${json}\n`);
}

const MODELS: Record<string, (dataFolder: string) => void> = {
  pages(dataFolder) {
    const source = "the WCXB benchmark by Murrough Foley (2026), CC BY 4.0: see docs/pages.md";
    const pages = modernPages(dataFolder).filter(({ isHeldOut }) => !isHeldOut);
    write("page/type", source, { weights: regress(typeExamples(pages, dataFolder)) });
    write("page/main-text", source, { trees: boost(blockExamples(pages), MAIN_TEXT) });
  },
  "product-names"(dataFolder) {
    const source = "Abt-Buy (Köpcke, Thor and Rahm 2010) and Walmart-Amazon (the Magellan project): see docs/prices.md";
    const pairs = NAME_SETS.flatMap((set) => namePairs(dataFolder, set)).filter((pair) => !isHeldOut(pair));
    write("price/match", source, { trees: trainMatcher(pairs) });
  },
};

const [dataFolder, ...chosen] = process.argv.slice(2);
if (!dataFolder || chosen.some((name) => !MODELS[name])) {
  console.error(`usage: npm run train -- DATA_FOLDER [${Object.keys(MODELS).join(" | ")}]...`);
  process.exit(2);
}
for (const name of chosen.length > 0 ? chosen : Object.keys(MODELS)) MODELS[name]!(dataFolder);
