import { writeFileSync } from "node:fs";
import { boost } from "./boosting.ts";
import { modernPages } from "./data.ts";
import { blockExamples, typeExamples } from "./examples.ts";
import { regress } from "./regression.ts";

const ABOUT =
  "Written by `npm run train`. Learnt from the WCXB benchmark by Murrough Foley (2026), CC BY 4.0: see docs/pages.md.";

/** A line for each tree or sign. */
function write(folder: string, name: string, model: object): void {
  const json = JSON.stringify({ about: ABOUT, [name]: model }).replace(/(?=\{"features")|(?="\w+\.\w+":\[)/g, "\n");
  writeFileSync(new URL(`../../shared/page/${folder}/weights.json`, import.meta.url), `${json}\n`);
}

const dataFolder = process.argv[2];
if (!dataFolder) {
  console.error("usage: npm run train -- DATA_FOLDER");
  process.exit(2);
}
const pages = modernPages(dataFolder).filter(({ isHeldOut }) => !isHeldOut);
write("type", "weights", regress(typeExamples(pages, dataFolder)));
write("main-text", "trees", boost(blockExamples(pages)));
