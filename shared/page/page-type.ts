import { Hint } from "./hints.ts";
import type { Outline } from "./outline.ts";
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

const declares = ({ notes }: Outline, names: string): boolean =>
  names.split(" ").some((name) => notes.declared.has(name));

const hasLabel = (blocks: Block[], pattern: RegExp): boolean =>
  blocks.some(({ text }) => text.length <= LONGEST_LABEL && pattern.test(text));

/** Articles review products and advertise subscriptions, so no one sign is enough. */
function isShop(outline: Outline): boolean {
  const { blocks, hints } = outline;
  const product = declares(outline, "product productgroup og:product og:product.item");
  const offer = declares(outline, "offer aggregateoffer price product:price:amount og:price:amount");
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
    [declares(outline, "newsarticle blogposting reviewnewsarticle article:published_time"), -3],
  ];
  return signs.reduce((sum, [present, weight]) => sum + (present ? weight : 0), 0) >= 3;
}

/** Whether a text is laid out as a paper: an abstract near its start, and references. */
export function readsAsPaper(blocks: Block[]): boolean {
  return (
    blocks.some(({ text }, at) => at <= blocks.length / 2 && /^(Abstract|ABSTRACT)($|[.:—– ])/.test(text)) &&
    blocks.some(({ text }) => /^([\dIVX]+\.? )?(references|bibliography|literature cited)($| \[?1)/i.test(text))
  );
}

function isNews(outline: Outline): boolean {
  if (declares(outline, "newsarticle reportagenewsarticle blogposting liveblogposting")) return true;
  // Some manuals declare each of their pages an article.
  if (outline.hints & Hint.permalink) return false;
  const signs = [
    declares(outline, "og:article article"),
    outline.notes.published ?? outline.times[0],
    outline.hints & Hint.byline,
  ];
  return signs.filter(Boolean).length >= 2;
}

function isCompany(outline: Outline): boolean {
  if (declares(outline, "localbusiness corporation professionalservice og:business.business og:company")) return true;
  const labels = outline.links.filter(({ text }) => text.length <= LONGEST_LABEL);
  return COMPANY_PAGES.every((pattern) => labels.some(({ text }) => pattern.test(text)));
}

/** What a page is by all of its signs, menus included. The first type that fits is taken. */
export function typeOf(outline: Outline): PageType {
  if (declares(outline, "citation_title scholarlyarticle medicalscholarlyarticle")) return "paper";
  if (isShop(outline)) return "shop";
  if (readsAsPaper(outline.blocks)) return "paper";
  if (isNews(outline)) return "news";
  if (outline.hints & Hint.permalink || declares(outline, "techarticle apireference dataset")) return "resource";
  return isCompany(outline) ? "company" : "other";
}

/** Whether a page's main text is mostly links, as that of a directory or a table of contents is. */
export function isDirectory({ blocks, linked, links }: Outline): boolean {
  const unlinked = blocks.reduce((sum, { text, main }, at) => sum + (main ? text.length - 2 * linked[at]! : 0), 0);
  return unlinked < 0 && links.filter(({ block }) => blocks[block]?.main).length >= LEAST_RESOURCE_LINKS;
}
