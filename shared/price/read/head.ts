import { currenciesOf } from "../../text/currency.ts";
import { amountOf, availabilityOf, type StructuredOffer } from "./markup/offer.ts";
import { Outline } from "./outline.ts";

export interface Head {
  /** What the page calls itself, the cleanest first. */
  titles: string[];
  language: string;
  siteName?: string;
  /** The address that the page gives for itself. */
  url?: string;
  /** From Open Graph. */
  claim: StructuredOffer;
}

export function readHead(html: string): Head {
  const outline = new Outline(html);
  const tags = new Map<string, string>();
  for (const box of outline.boxes) {
    const { attributes } = box;
    const key =
      box.tag === "meta" ? (attributes.get("property") ?? attributes.get("name") ?? "").toLowerCase() : box.tag;
    const value =
      box.tag === "title"
        ? outline.textOf(box)
        : (attributes.get("content") ?? attributes.get("href") ?? attributes.get("lang"));
    if (value && !tags.has(key)) tags.set(key, value.slice(0, 500));
  }
  const first = (...keys: string[]): string | undefined => keys.map((key) => tags.get(key)).find(Boolean);
  return {
    titles: [tags.get("og:title"), tags.get("title")].flatMap((title) => title ?? []),
    language: first("html", "og:locale") ?? "",
    siteName: first("og:site_name"),
    url: first("link", "og:url"),
    claim: {
      source: "open-graph",
      amount: amountOf(
        first("product:sale_price:amount", "product:price:amount", "og:price:amount", "og:product:price:amount"),
      ),
      currency: currenciesOf(
        first("product:price:currency", "og:price:currency", "og:product:price:currency") ?? "",
      )[0],
      availability: availabilityOf(first("product:availability", "og:availability")),
      ids: [],
    },
  };
}
