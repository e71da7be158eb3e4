// Prints the weights of shared/crawl/links/weights.ts that use the sentence model. docs/focus.md has the method.
import "../../support/loopback-only.ts";
import { resolve } from "node:path";
import { LINK_WEIGHTS_WITH_MEANING, PAGE_WEIGHTS_WITH_MEANING } from "../../../shared/crawl/links/weights.ts";
import { serveLabelledWeb } from "../../support/labelled-web.ts";
import provideModel from "../../support/model.ts";
import { mean } from "../evaluation.ts";
import { furtherSubjects, readSubjects } from "../subjects.ts";
import { regress, regressOrder } from "./regression.ts";
import { simulate } from "./simulate.ts";
import { tasksOf } from "./tasks.ts";

/** The labelled web has no menus, folders or negative terms, so these are set by hand. */
const NOT_FITTED = ["bias", "inMenu", "placePayoff", "negative"];

const namesIn = (weights: object) => Object.keys(weights).filter((name) => !NOT_FITTED.includes(name));
const show = (weights: object) =>
  console.log(Object.fromEntries(Object.entries(weights).map(([name, weight]) => [name, Number(weight.toFixed(2))])));

const data = resolve(process.argv[2]);
await provideModel();
process.env.ORT_DISABLE_TELEMETRY = "1";
const web = await serveLabelledWeb(data);
try {
  const subjects = process.env.HARVEST_SUBJECTS?.split(",") ?? [...readSubjects(data), ...furtherSubjects(data).fitted];
  const crawls: Awaited<ReturnType<typeof simulate>>[] = [];
  for (const task of await tasksOf(data, web, subjects)) crawls.push(await simulate(task));
  console.log(
    "harvest with the present weights",
    mean(crawls.map(({ pages }) => mean(pages.map((page) => +page.onTopic)))),
  );
  show(
    regress(
      crawls.flatMap(({ pages }) => pages),
      namesIn(PAGE_WEIGHTS_WITH_MEANING),
      0.05,
    ),
  );
  const frontiers = crawls.flatMap((crawl) =>
    crawl.frontiers.map((rows) => rows.filter((row) => "likeAll" in row.signals)),
  );
  show(regressOrder(frontiers, namesIn(LINK_WEIGHTS_WITH_MEANING)));
} finally {
  web.stop();
}
