import { isHeldOut, NAME_SETS, type NamePair, namePairs, typedPairs } from "../../scripts/train/product-names.ts";
import { readPriceStep } from "../../shared/price/read/job.ts";
import { escapeHtml } from "../../shared/text/escape.ts";
import type { Figure } from "./evaluation.ts";

const TARGETS = { "abt-buy": { precision: "0.93", f1: "0.85" }, "walmart-amazon": { f1: "0.65" } };

/** By the step that `price read --product` runs, on a page that holds the name and a price. */
async function judged(pairs: NamePair[]) {
  const all = [];
  for (const { product, page, same } of pairs) {
    const html = `<title>${escapeHtml(page)}</title><h1>${escapeHtml(page)}</h1><p>$19.99</p>`;
    const source = { id: "", url: "", type: "text/html; charset=utf-8", body: Buffer.from(html) };
    const read = await readPriceStep.run({ page: source, product });
    all.push({ same, taken: read.same === true, asked: read.doubtful === true });
  }
  return (test) => all.filter(test).length;
}

export default async function evaluate(data: string): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const set of NAME_SETS) {
    const count = await judged(namePairs(data, set).filter(isHeldOut));
    const [right, taken, same] = [count((it) => it.same && it.taken), count((it) => it.taken), count((it) => it.same)];
    figures.push(
      {
        label: `${set}: F1 on ${count(Boolean)} held-out pairs`,
        value: (2 * right) / (taken + same),
        target: TARGETS[set].f1,
      },
      { label: "  precision", value: right / taken, target: TARGETS[set].precision },
      { label: `  recall, of ${same}`, value: right / same },
      { label: "  recall with the doubtful pages", value: (right + count((it) => it.same && it.asked)) / same },
    );
  }
  const count = await judged(typedPairs(new URL("typed-names.txt", import.meta.url)));
  return [
    ...figures,
    { label: `typed names judged right, of ${count(Boolean)}`, value: count((it) => it.same === it.taken) },
    { label: "  other products taken", value: count((it) => !it.same && it.taken) },
  ];
}
