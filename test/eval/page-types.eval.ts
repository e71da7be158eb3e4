import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { MANUALS, manualPages } from "../../scripts/train/data.ts";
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
  const manuals = [...MANUALS, "linux-doc-6.1"].map((name) => {
    const pages = manualPages(name, 300).map((path) => ({ type: parseHtml(readFileSync(path, "utf8"), "").type }));
    return { label: `docs, of ${pages.length} pages of ${name}`, value: share(pages, "docs") };
  });
  return [
    ...manuals,
    { label: `shop, of ${products.length} product pages`, value: share(products, "shop"), target: "0.90 or more" },
    { label: "shop, of the half not trained on", value: share(unseen, "shop") },
    { label: `shop, of ${articles.length} articles`, value: share(articles, "shop"), target: "under 0.05" },
    { label: "news, of the articles", value: share(articles, "news") },
    { label: "articles with a publication date", value: mean(articles.map(({ published }) => Number(!!published))) },
  ];
}
