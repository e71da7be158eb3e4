import { currenciesOf } from "../../../text/currency.ts";
import { amountOf, availabilityOf, type StructuredOffer } from "./offer.ts";

export function openGraphOffer(meta: Map<string, string>): StructuredOffer {
  const first = (...names: string[]): string | undefined => names.map((name) => meta.get(name)).find(Boolean);
  const price = (part: string): string | undefined =>
    first(...["product:sale_price", "product:price", "og:price", "og:product:price"].map((name) => `${name}:${part}`));
  return {
    source: "open-graph",
    amount: amountOf(price("amount")),
    currency: currenciesOf(price("currency") ?? "")[0],
    availability: availabilityOf(first("product:availability", "og:availability")),
    ids: [],
  };
}
