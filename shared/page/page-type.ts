import { Hint } from "./main-text/hints.ts";
import type { Segments } from "./main-text/segments.ts";
import type { Metadata } from "./metadata.ts";
import type { Block, PageType } from "./page.ts";

const LONGEST_LABEL = 48;
const LEAST_RESOURCE_LINKS = 15;

const PRICE =
  /[$€£¥₹₽₩₺₪₫฿] ?\d|\d ?(?:[$€£₽₴₺₫円元원]|zł|Kč|kr\b|Ft\b|lei\b|руб|грн|TL\b|,-)|\b(?:USD|EUR|GBP|CHF|AUD|CAD|AED|SEK|Rs|Rp|RM|kr)\.? ?\d|\d ?(?:USD|EUR|GBP|CHF|SEK|PLN)\b/;
const BUY =
  /\badd to (my |shopping )?(cart|bag|basket|trolley)|\bbuy (it )?now|in den (warenkorb|einkaufswagen)|ajouter au panier|(añadir|agregar) a(l| la) (carr|cesta|bolsa)|aggiungi al carrello|adicionar ao carrinho|in (de |het )?winkel(wagen|mand)|do koszyka|do košíku|i (varu|handle)?k[ou]r[gv]|sepete ekle|в корзину|カートに|加入购物车|장바구니|^(comprar|kaufen|acheter|купить|köp)\b/i;
const STOCK = /\b(in|out of) stock|sold out|auf lager|lieferbar|en stock|в наличии|^(qty|quantity|sku)\b/i;
const COMPANY_PAGES = [
  /^(about( us)?|who we are|our (company|story|team)|company|über uns|unternehmen|à propos|quiénes somos|chi siamo)$/i,
  /^((our )?(services|solutions|products|clients|customers|fleet)|what we do|leistungen|produkte|servicios|servizi)$/i,
  /^(contact( us)?|get in touch|careers|investors?( relations)?|(get|request) a (quote|demo)|kontakt|contacto|contatti)$/i,
];

const declares = ({ types, meta }: Metadata, names: string): boolean =>
  names.split(" ").some((name) => types.has(name) || meta.has(name));

const hasLabel = (blocks: Block[], pattern: RegExp): boolean =>
  blocks.some(({ text }) => text.length <= LONGEST_LABEL && pattern.test(text));

/** Articles review products and advertise subscriptions, so no one sign is enough. */
function isShop(segments: Segments, metadata: Metadata): boolean {
  const { blocks, hints } = segments;
  const product = declares(metadata, "product productgroup og:product og:product.item");
  const offer = declares(metadata, "offer aggregateoffer price product:price:amount og:price:amount");
  const priced = offer || hasLabel(blocks, PRICE);
  if (!product && !priced && !(hints & Hint.price)) return false;
  const signs: [present: unknown, weight: number][] = [
    [product, 2],
    [offer, 1],
    [priced, 1],
    [hints & Hint.buying || hasLabel(blocks, BUY), 2],
    [hints & Hint.price, 1],
    [hints & Hint.product, 1],
    [hasLabel(blocks, STOCK), 1],
    [declares(metadata, "newsarticle blogposting reviewnewsarticle article:published_time"), -3],
  ];
  return signs.reduce((sum, [present, weight]) => sum + (present ? weight : 0), 0) >= 3;
}

/** Whether a text is laid out as a paper: an abstract near its start, and references. */
function readsAsPaper(blocks: Block[]): boolean {
  return (
    blocks.some(({ text }, at) => at <= blocks.length / 2 && /^(Abstract|ABSTRACT)($|[.:—– ])/.test(text)) &&
    blocks.some(({ text }) => /^([\dIVX]+\.? )?(references|bibliography|literature cited)($| \[?1)/i.test(text))
  );
}

function isNews(segments: Segments, metadata: Metadata): boolean {
  if (declares(metadata, "newsarticle reportagenewsarticle blogposting liveblogposting")) return true;
  // Some manuals declare each of their pages an article.
  if (segments.hints & Hint.permalink) return false;
  const signs = [
    declares(metadata, "og:article article"),
    metadata.published ?? segments.times[0],
    segments.hints & Hint.byline,
  ];
  return signs.filter(Boolean).length >= 2;
}

function isCompany(segments: Segments, metadata: Metadata): boolean {
  if (declares(metadata, "localbusiness corporation professionalservice og:business.business og:company")) return true;
  const labels = segments.links.filter(({ text }) => text.length <= LONGEST_LABEL);
  return COMPANY_PAGES.every((pattern) => labels.some(({ text }) => pattern.test(text)));
}

/** A document with no markup to speak for it is a paper or nothing in particular. */
export const typeOfText = (blocks: Block[]): PageType => (readsAsPaper(blocks) ? "paper" : "other");

/** What a page is by all of its signs, menus included. The first type that fits is taken. */
export function typeOf(segments: Segments, metadata: Metadata): PageType {
  if (declares(metadata, "citation_title scholarlyarticle medicalscholarlyarticle")) return "paper";
  if (isShop(segments, metadata)) return "shop";
  if (readsAsPaper(segments.blocks)) return "paper";
  if (isNews(segments, metadata)) return "news";
  if (segments.hints & Hint.permalink || declares(metadata, "techarticle apireference dataset")) return "resource";
  return isCompany(segments, metadata) ? "company" : "other";
}

/** Whether a page's main text is mostly links, as that of a directory or a table of contents is. */
export function isDirectory({ blocks, linked, links }: Segments): boolean {
  const unlinked = blocks.reduce((sum, { text, main }, at) => sum + (main ? text.length - 2 * linked[at]! : 0), 0);
  return unlinked < 0 && links.filter(({ block }) => blocks[block]?.main).length >= LEAST_RESOURCE_LINKS;
}
