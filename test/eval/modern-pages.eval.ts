import { modernPages, TYPE_OF_KIND } from "../../scripts/train/data.ts";
import { wordF1 } from "../../scripts/train/overlap.ts";
import { contentOf } from "../../shared/page/page.ts";
import { parseHtml } from "../../shared/page/read.ts";
import { type Figure, mean } from "./evaluation.ts";

/** rs-trafilatura's, on the whole development split of WCXB. */
const BEST_PUBLISHED = {
  article: 0.93,
  documentation: 0.93,
  service: 0.84,
  forum: 0.81,
  collection: 0.72,
  listing: 0.71,
  product: 0.64,
};

export default async function evaluate(data: string): Promise<Figure[]> {
  const pages = modernPages(data).map(({ html, url, kind, text, isHeldOut }) => {
    const content = contentOf(parseHtml(html, url));
    return { kind, isHeldOut, type: content.type, f1: wordF1(content.text, text) };
  });
  const heldOut = pages.filter(({ isHeldOut }) => isHeldOut);
  const f1 = (some: typeof pages) => mean(some.map((page) => page.f1));
  const share = (test) => mean(heldOut.map((page) => Number(test(page))));
  return [
    { label: `F1 on the ${heldOut.length} pages of hosts left out of training`, value: f1(heldOut), target: "0.85" },
    ...Object.entries(BEST_PUBLISHED).map(([kind, best]) => {
      const some = heldOut.filter((page) => page.kind === kind);
      return { label: `  ${kind} (${some.length})`, value: f1(some), baseline: `rs-trafilatura ${best}` };
    }),
    { label: "  of type other", value: share(({ type }) => type === "other"), target: "under 0.15" },
    { label: "  of the labelled type", value: share(({ type, kind }) => type === TYPE_OF_KIND[kind]) },
    { label: "F1 on the pages trained on", value: f1(pages.filter(({ isHeldOut }) => !isHeldOut)) },
  ];
}
