import { expect, test } from "vitest";
import { packLinkModel, unpackLinkModel } from "../../../shared/crawl/lane/checkpoint.ts";
import { LinkModel } from "../../../shared/crawl/links/model.ts";
import { pageFeaturesOf } from "../../../shared/crawl/links/page-features.ts";
import { sketchOf, unsketch } from "../../../shared/crawl/links/sketch.ts";
import { parseHtml } from "../../../shared/page/read.ts";
import { mixBits } from "../../../shared/text/hash.ts";
import { dot, normalised } from "../../../shared/text/vector.ts";

const SITE = "http://site.test";
const TERMS = { defining: [], positive: ["tanker"], negative: [], senses: {} };

const direction = (seed: number) =>
  normalised(Array.from({ length: 384 }, (_, at) => (mixBits(seed * 1000 + at) & 255) - 127.5));
const TOPIC = direction(1);
const links = (anchors: string[]) => anchors.map((text, at) => `<p><a href="/${at}">${text}</a></p>`).join("");

function learn(model: LinkModel, path: string, html: string, vector?: Float32Array) {
  const features = pageFeaturesOf(parseHtml(`<title>Ships | The Site</title>${html}`, SITE + path));
  const similarity = { score: 0.5, defined: false };
  model.learn({ url: SITE + path, isSeed: path === "/ships", similarity, vector, features }, () => true);
}
const embed = (model: LinkModel, texts: string[]) =>
  model.learnTexts(texts.map((text, at) => [text, sketchOf(direction(at + 2))]));

test("a sketch keeps a vector's direction in 128 characters", () => {
  const sketch = sketchOf(TOPIC);

  expect(sketch).toHaveLength(128);
  expect(dot(TOPIC, normalised(unsketch(sketch, new Float32Array(384))))).toBeGreaterThan(0.9);
});

test("an example's title is embedded first, then the best anchors, and each text once", () => {
  const model = new LinkModel(TERMS, TOPIC);
  learn(model, "/ships", links(["Pea soup", "Oil tankers", "Pea soup"]), TOPIC);

  expect(model.textsToEmbed(10)).toEqual(["Ships", "Oil tankers", "Pea soup"]);
  embed(model, model.textsToEmbed(10));
  learn(model, "/other", '<p><a href="/new">Pea soup</a></p>', direction(9));
  expect(model.textsToEmbed(10)).toEqual([]);
});

test("a model that was stored goes on as one that was not", () => {
  const anchors = ["Oil tankers", "Pea soup", "Ostrich", "Crude cargo"];
  const urls = anchors.map((_, at) => `${SITE}/${at}`);
  const model = new LinkModel(TERMS, TOPIC);
  learn(model, "/ships", `<p>A tanker carries crude oil.</p>${links(anchors)}`, TOPIC);
  embed(model, model.textsToEmbed(10));
  learn(model, "/1", "<p>Simmer the peas in broth.</p>", direction(20));

  const stored = new LinkModel(TERMS, TOPIC, undefined, unpackLinkModel(packLinkModel(model.save())));
  for (const url of urls.filter((url) => model.featuresOf(url)))
    stored.restoreLink(url, JSON.parse(JSON.stringify(model.saveLink(url))));

  const signalsBy = (each: LinkModel) => {
    learn(each, "/0", '<p>Oil is cargo. <a href="/new">Crude cargo</a></p>', direction(21));
    return each.scorer.signalsOf(each.featuresOf(`${SITE}/new`));
  };
  expect(stored.scorer.score(stored.featuresOf(urls[3]))).toBeCloseTo(model.scorer.score(model.featuresOf(urls[3])), 2);
  const signals = signalsBy(model);
  expect(signals.likeHits).not.toBe(0);
  expect(signalsBy(stored)).toEqual(signals);
});

test("a link that says only 'read more' is known by the text before it", () => {
  const model = new LinkModel(TERMS, TOPIC);
  learn(model, "/news", '<p>Dockers walk out over pay. <a href="/1">Read more</a></p>', TOPIC);

  expect(model.textsToEmbed(10)).toContain("Dockers walk out over pay.");
});

test("a page with thousands of links does not have them all embedded", () => {
  const model = new LinkModel(TERMS, TOPIC);
  learn(model, "/list", links(Array.from({ length: 3000 }, (_, at) => `Item ${at}`)), TOPIC);

  let embedded = 0;
  for (let page = 0; page < 20; page++) {
    const texts = model.textsToEmbed(500);
    embed(model, texts);
    embedded += texts.length;
    learn(model, `/page-${page}`, "", TOPIC);
  }
  expect(embedded).toBeGreaterThan(500);
  expect(embedded).toBeLessThan(1100);
});

test("links from a page that the model could not read are ranked by words", () => {
  const model = new LinkModel(TERMS, TOPIC);
  learn(model, "/ships", links(["Erbsensuppe", "Tanker"]));

  expect(model.textsToEmbed(10)).toEqual([]);
  expect(model.priorityOf(`${SITE}/1`)).toBeGreaterThan(model.priorityOf(`${SITE}/0`));
});
