import { join } from "node:path";
import { sensesOf } from "../../shared/lexicon/senses.ts";
import { contentOf } from "../../shared/page/page.ts";
import { readPage } from "../../shared/page/read.ts";
import { raterFor } from "../../shared/rating/rater.ts";
import { wordsOf } from "../../shared/text/words.ts";
import { matcherFor } from "../../shared/topic/similarity.ts";
import { readJsonLines } from "../eval/evaluation.ts";
import { median, seconds, spread } from "./benchmark.ts";

const PASSES = 5;
/** Words that news pages are full of, so that most pages have senses to judge. */
const QUERY = { query: "state company time", senses: ["state=1", "company=1"] };
const TOPIC = {
  defining: ["company", "market"],
  positive: ["stock", "share", "bank", "price"],
  negative: ["game", "team"],
  senses: {},
};
const EXPANDED = "battery forest chalk crane freight engine virus harbour bridge orbit ledger violin".split(" ");

export default async function benchmark({ data, rounds }) {
  const raws = readJsonLines(join(data, "articles/pages.jsonl.gz")).map(({ url, html }) => ({
    url,
    type: "text/html",
    body: Buffer.from(html),
  }));
  const contents = (await Promise.all(raws.map(readPage))).map(contentOf);
  const work = {
    parse: (at) => readPage(raws[at]),
    rating: (at) => raterFor(QUERY).rate(contents[at].title, contents[at].text),
    "topic similarity": (at) => matcherFor(TOPIC).similarity(wordsOf(contents[at].title), wordsOf(contents[at].text)),
  };
  const times = { parse: [], rating: [], "topic similarity": [] };
  // The first round warms up, and is left out.
  for (let round = 0; round <= rounds; round++) {
    for (const [name, each] of Object.entries(work)) {
      const taken = await seconds(async () => {
        for (let at = 0; at < PASSES * raws.length; at++) await each(at % raws.length);
      });
      if (round > 0) times[name].push((1000 * taken) / (PASSES * raws.length));
    }
  }
  for (const [name, ms] of Object.entries(times)) {
    const share =
      name === "parse" ? "" : `; ${spread(ms.map((each, round) => each / times.parse[round]))} of the parse`;
    console.log(`  ${name.padEnd(22)} ${spread(ms)} ms a page${share}`);
  }
  const expansions = [];
  for (const query of EXPANDED) {
    expansions.push((1000 * (await seconds(() => raterFor({ query, senses: ["1"] })))) / sensesOf(query).length);
  }
  console.log(`  ${"expansion".padEnd(22)} ${median(expansions).toFixed(1)} ms a sense, for a word not seen before`);
}
