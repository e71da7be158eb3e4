import { Hint } from "../main-text/hints.ts";
import type { Measures } from "../main-text/measures.ts";
import type { Metadata } from "../metadata.ts";

/** What speaks for or against a page's type, each from 0 to 1. A page of bare text and links shows none. */
export type Signs = Map<string, number>;

/** Each sign, and the names that show it. */
const vocabulary = (source: string, names: Record<string, string>): Map<string, string> =>
  new Map(Object.entries(names).flatMap(([sign, all]) => all.split(", ").map((it) => [it, `${source}.${sign}`])));

const MARKUP = vocabulary("markup", {
  paper: "citation_title, scholarlyarticle, medicalscholarlyarticle",
  dataset: "dataset",
  news: "newsarticle, reportagenewsarticle, blogposting, liveblogposting, reviewnewsarticle, recipe",
  article: "article",
  sharedAsArticle: "og:article",
  shared: "og:title, og:image",
  dated: "article:published_time",
  docs: "techarticle, apireference, docsearch:language, docsearch:version",
  thread: "discussionforumposting, qapage, socialmediaposting",
  list: "itemlist, collectionpage, searchresultspage, og:product.group",
  product: "product, productgroup",
  sharedAsProduct: "og:product, og:product.item",
  offer: "offer, aggregateoffer, price, product:price:amount, og:price:amount",
  business: "localbusiness, corporation, professionalservice, service, og:business.business, og:company",
});

const WORDS = {
  docs: "doc, docs, documentation, manual, reference, api, wiki, handbook, developer, tutorial",
  forum:
    "forum, forums, thread, threads, topic, t, viewtopic, showthread, questions, community, discussion, discussions, discuss, comments",
  news: "blog, blogs, news, article, articles, post, posts, insights, story",
  list: "category, categories, collections, collection, c, tag, tags, topics, search, browse, catalog, shop, jobs, courses, events",
  product: "product, products, p, dp, item, itm",
  business: "service, services, solutions, about, pricing, features, platform",
};
const ADDRESS = vocabulary("address", WORDS);
const TITLE = vocabulary("title", { docs: WORDS.docs, forum: "forum, forums, community", business: WORDS.business });

const LINKS = vocabulary("link", {
  docs: "docs, documentation, manual, reference, api reference",
  turn: "prev, previous, up, index, contents, table of contents, edit this page, edit on github, show source",
  forum: "forum, forums, new posts, members, board index, ask question",
  reply: "reply, quote, post reply, report, permalink",
  about:
    "about, about us, who we are, our company, our story, our team, company, über uns, unternehmen, à propos, quiénes somos, chi siamo",
  services:
    "services, our services, solutions, products, clients, customers, what we do, leistungen, produkte, servicios, servizi",
  contact:
    "contact, contact us, get in touch, careers, get a quote, request a quote, request a demo, kontakt, contacto, contatti",
});

const GENERATORS = {
  docs: /doc|sphinx|texi|makeinfo|doxygen|(git|md)book|wiki|vitepress/i,
  forum: /discourse|bb\b|bulletin|forum/i,
};
const PRICE =
  /[$€£¥₹₽₩₺₪₫฿] ?\d|\d ?(?:[$€£₽₴₺₫円元원]|zł|Kč|kr\b|Ft\b|lei\b|руб|грн|TL\b|,-)|\b(?:USD|EUR|GBP|CHF|AUD|CAD|AED|SEK|Rs|Rp|RM|kr)\.? ?\d|\d ?(?:USD|EUR|GBP|CHF|SEK|PLN)\b/;
const SHOP_LABELS = {
  buy: /\badd to (my |shopping )?(cart|bag|basket|trolley)|\bbuy (it )?now|in den (warenkorb|einkaufswagen)|ajouter au panier|(añadir|agregar) a(l| la) (carr|cesta|bolsa)|aggiungi al carrello|adicionar ao carrinho|in (de |het )?winkel(wagen|mand)|do koszyka|do košíku|i (varu|handle)?k[ou]r[gv]|sepete ekle|в корзину|カートに|加入购物车|장바구니|^(comprar|kaufen|acheter|купить|köp)\b/i,
  stock: /\b(in|out of) stock|sold out|auf lager|lieferbar|en stock|в наличии|^(qty|quantity|sku)\b/i,
};
const LONGEST_LABEL = 48;
const LONGEST_LINK = 20;
/** The links that tell of a site are in its menus and its footer: among this many from either end. */
const EDGE_LINKS = 100;
/** So many of a thing make a page a list of them. */
const MANY = 12;
const LONG_PROSE = 12_000;

const PRESENT = [
  "publishing",
  "byline",
  "story",
  "comments",
  "buying",
  "price",
  "product",
  "filter",
  "code",
  "permalink",
  "definitions",
] as const;
const HOLDING_TEXT = ["story", "article", "comments", "message", "card", "product", "code", "definitions"] as const;
const REPEATED = ["date", "member", "message", "card", "code"] as const;

const CLUTTER = ["markup.shared", "markup.sharedAsArticle", "markup.news", "markup.article", "has.publishing"];

const wordsIn = (text: string): string[] => text.toLowerCase().split(/[^a-z]+/);
const howMany = (count: number): number => Math.min(1, Math.max(0, count - 1) / MANY);

function add(signs: Signs, sign: string | undefined): void {
  if (sign) signs.set(sign, 1);
}

function addNamed(signs: Signs, metadata: Metadata, url: string): void {
  for (const name of metadata.types) add(signs, MARKUP.get(name));
  for (const name of metadata.meta.keys()) add(signs, MARKUP.get(name));
  for (const word of wordsIn(url.split("?", 1)[0]!)) add(signs, ADDRESS.get(word));
  for (const word of wordsIn(metadata.title)) add(signs, TITLE.get(word));
  const generator = metadata.meta.get("generator") ?? "";
  if (GENERATORS.docs.test(generator)) add(signs, "generator.docs");
  if (GENERATORS.forum.test(generator)) add(signs, "generator.forum");
  if (metadata.published) add(signs, "markup.published");
}

function addLinks(signs: Signs, { segments: { links } }: Measures): void {
  for (let at = 0; at < links.length; at++) {
    if (at === EDGE_LINKS) at = Math.max(at, links.length - EDGE_LINKS);
    const { text } = links[at]!;
    if (text.length <= LONGEST_LINK) add(signs, LINKS.get(text.toLowerCase()));
  }
  // Nearly every site has an about page, so alone it tells nothing.
  if (signs.delete("link.about") && signs.has("link.services") && signs.has("link.contact")) add(signs, "link.company");
}

function addShopLabels(signs: Signs, { segments: { blocks } }: Measures): void {
  const labels = blocks.filter(({ text }) => text.length <= LONGEST_LABEL);
  const prices = labels.filter(({ text }) => /\d/.test(text) && PRICE.test(text)).length;
  if (prices === 0 && !signs.has("markup.offer") && !signs.has("has.price")) return;
  signs.set("label.price", Math.min(1, prices)).set("many.prices", howMany(prices));
  for (const [name, pattern] of Object.entries(SHOP_LABELS)) {
    const count = labels.filter(({ text }) => pattern.test(text)).length;
    signs.set(`label.${name}`, Math.min(1, count)).set(`many.${name}`, howMany(count));
  }
}

function addStructure(signs: Signs, page: Measures): void {
  const { hints, blocks, linked } = page.segments;
  for (const name of PRESENT) if (hints & Hint[name]) signs.set(`has.${name}`, 1);
  for (const name of REPEATED)
    if (hints & Hint[name]) signs.set(`many.${name}`, howMany(page.hinted(Hint[name]).length));
  const prose = page.prose(page.whole);
  for (const name of HOLDING_TEXT) {
    if (hints & Hint[name]) signs.set(`within.${name}`, page.within(page.hinted(Hint[name]), page.prose) / (prose + 1));
  }
  // Any page has text, so it counts only on those like the ones learnt from.
  if (!signs.has("markup.shared")) return;
  signs.set("text.long", Math.min(1, prose / LONG_PROSE));
  signs.set("text.prose", prose / (page.length(page.whole) + 1));
  signs.set("many.linkedHeadings", howMany(blocks.filter(({ heading }, at) => heading && linked[at]).length / 2));
}

/** Made for the public web, with the sharing, teasers and calls to action that come with it. */
export const isCluttered = (signs: Signs): boolean => CLUTTER.some((sign) => signs.has(sign));

export function signsOf(page: Measures, metadata: Metadata, url: string): Signs {
  const signs: Signs = new Map();
  addNamed(signs, metadata, url);
  // A manual's generator settles the matter, and saves a crawl of the manual the rest.
  if (signs.has("generator.docs") && !isCluttered(signs)) return signs;
  addLinks(signs, page);
  addStructure(signs, page);
  addShopLabels(signs, page);
  return signs;
}
