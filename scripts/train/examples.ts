import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { htmlDocument } from "../../shared/page/formats/html.ts";
import { candidatesOf, featuresOf } from "../../shared/page/main-text/features.ts";
import { Measures } from "../../shared/page/main-text/measures.ts";
import { segment } from "../../shared/page/main-text/segments.ts";
import { metadataOf } from "../../shared/page/metadata.ts";
import type { PageType } from "../../shared/page/page.ts";
import { signsOf } from "../../shared/page/type/signs.ts";
import type { Examples } from "./boosting.ts";
import { type LabelledPage, MANUALS, manualPages, readJsonLines, TYPE_OF_KIND } from "./data.ts";
import { labelsOf, wordsOf } from "./overlap.ts";
import type { TypedPage } from "./regression.ts";

const PAGES_PER_MANUAL = 30;
/** Of a product page or a manual page from the other sets, which are less varied. */
const LESSER_WEIGHT = 0.5;
/** A page counts as at least this share of its own words, so that one with a tiny main text does not outweigh the rest. */
const LEAST_MAIN_SHARE = 0.25;

/** No labelled page is bare. These teach that one is taken at its word, and that a lone sign of less weight is nothing. */
const BARE: [PageType, ...string[][]][] = [
  ["news", ["markup.news"], ["markup.sharedAsArticle", "markup.published"], ["markup.article", "has.byline"]],
  ["docs", ["markup.docs"], ["has.permalink"], ["generator.docs"]],
  ["forum", ["markup.thread"], ["generator.forum"]],
  ["listing", ["markup.list"]],
  ["shop", ["markup.product", "markup.offer"], ["label.price", "label.buy"]],
  ["company", ["markup.business"], ["link.company", "link.services", "link.contact"]],
  ["other", ["link.contact"], ["label.price"], ["has.definitions"], ["address.list"], ["address.product"]],
];
const BARE_WEIGHT = 3;

function measure(html: string, url: string) {
  const document = htmlDocument(html, url);
  return { page: new Measures(segment(document)), metadata: metadataOf(document) };
}

function typed(html: string, url: string, type: PageType, weight: number): TypedPage {
  const { page, metadata } = measure(html, url);
  return { signs: signsOf(page, metadata, url), type, weight };
}

/** Every second article and product page is left for the evaluations. */
export function typeExamples(pages: LabelledPage[], dataFolder: string): TypedPage[] {
  const half = <Line>(file: string): Line[] =>
    readJsonLines<Line>(join(dataFolder, file)).filter((_, at) => at % 2 === 0);
  const product = (file: string): string =>
    gunzipSync(readFileSync(join(dataFolder, "product-pages", file))).toString();
  return [
    ...pages.map(({ html, url, kind }) => typed(html, url, TYPE_OF_KIND[kind], 1)),
    ...half<{ html: string; url: string }>("articles/pages.jsonl.gz").map(({ html, url }) =>
      typed(html, url, "news", 1),
    ),
    ...half<{ file: string; url?: string }>("product-pages/labels.jsonl").map(({ file, url }) =>
      typed(product(file), url ?? "", "shop", LESSER_WEIGHT),
    ),
    ...MANUALS.flatMap((name) => manualPages(name, PAGES_PER_MANUAL)).map((path) =>
      typed(readFileSync(path, "utf8"), "", "docs", LESSER_WEIGHT),
    ),
    ...BARE.flatMap(([type, ...all]) =>
      all.map((signs) => ({ signs: new Map(signs.map((it) => [it, 1])), type, weight: BARE_WEIGHT })),
    ),
  ];
}

/** A block weighs what it can do to its page's F1: its words, over those of the main text. */
export function blockExamples(pages: LabelledPage[]): Examples {
  const columns = new Map<string, number[]>();
  const [labels, weights]: [number[], number[]] = [[], []];
  for (const { html, url, kind, text } of pages) {
    const { page, metadata } = measure(html, url);
    const texts = page.segments.blocks.map((block) => block.text);
    const candidates = candidatesOf(page, TYPE_OF_KIND[kind]);
    const features = featuresOf(page, candidates, TYPE_OF_KIND[kind], metadata.meta.get("og:title") || metadata.title);
    for (const [name, feature] of Object.entries(features)) {
      if (!columns.has(name)) columns.set(name, []);
      columns.get(name)!.push(...candidates.map(feature));
    }
    const shares = labelsOf(texts, text);
    const words = candidates.map((at) => wordsOf(texts[at]!).length);
    const total = Math.max(wordsOf(text).length, words.reduce((sum, it) => sum + it, 0) * LEAST_MAIN_SHARE);
    labels.push(...candidates.map((at) => shares[at]!));
    weights.push(...words.map((count) => count / total));
  }
  return {
    columns: new Map([...columns].map(([name, values]) => [name, new Float32Array(values)])),
    labels: new Float32Array(labels),
    weights: new Float32Array(weights),
  };
}
