import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { parseHtml, readPage } from "../../shared/page/read.ts";
import { type Figure, mean, readJsonLines } from "./evaluation.ts";

export default async function evaluate(data: string): Promise<Figure[]> {
  const articles = readJsonLines(join(data, "articles/pages.jsonl.gz")).map(({ html, url }) => parseHtml(html, url));
  const products = [];
  for (const { file, url = "" } of readJsonLines(join(data, "product-pages/labels.jsonl"))) {
    products.push(await readPage({ url, type: "", body: gunzipSync(readFileSync(join(data, "product-pages", file))) }));
  }
  const share = (pages, wanted) => mean(pages.map(({ type }) => Number(type === wanted)));
  const unseen = products.filter((_, at) => at % 2 === 1);
  return [
    { label: `shop, of ${products.length} product pages`, value: share(products, "shop"), target: "0.90 or more" },
    { label: "shop, of the half that the rules were not tuned on", value: share(unseen, "shop") },
    { label: `shop, of ${articles.length} articles`, value: share(articles, "shop"), target: "under 0.05" },
    { label: "news, of the articles", value: share(articles, "news") },
    { label: "articles with a publication date", value: mean(articles.map(({ published }) => Number(!!published))) },
  ];
}
