import { resolveCurrency } from "../../text/currency.ts";
import { readPriceText } from "../../text/money.ts";
import { Refusal, reasonOf } from "../../text/refusal.ts";
import type { ExtractedOffer } from "./extracted-offer.ts";
import { amountOf } from "./markup/offer.ts";
import { Outline } from "./outline.ts";

export async function checkSelector(css: string): Promise<void> {
  const { load } = await import("cheerio");
  try {
    load("<p>").root().find(css);
  } catch (error) {
    throw new Refusal(`css: "${css}" is not a CSS selector: ${reasonOf(error)}`);
  }
}

/** The price in the first element that the user's selector matches. With none there, the page's own is not used. */
export async function selectedPrice(
  html: string,
  css: string,
  page: ExtractedOffer,
): Promise<Pick<ExtractedOffer, "amount" | "currency" | "found" | "doubt">> {
  const { load } = await import("cheerio");
  const element = load(html).root().find(css).first();
  element.find("del, s, strike, script, style").remove();
  const figure = readPriceText(new Outline(element.html() ?? "").text.slice(0, 1000), { joins: () => true });
  const amount = figure?.amount ?? amountOf(element.attr("content") ?? element.attr("value"));
  if (!amount || Number(amount) === 0) {
    const doubt = `the selector ${css} matches ${element.length > 0 ? "no price" : "nothing"}`;
    return { amount: null, currency: null, found: null, doubt };
  }
  const currency = figure?.sign ? resolveCurrency(figure.sign, [page.currency ?? ""]) : page.currency;
  return { amount, currency: currency ?? null, found: `your selector ${css}`, doubt: null };
}
