import type { Metadata } from "../../page/metadata.ts";
import { currenciesOf, localCurrencies, resolveCurrency } from "../../text/currency.ts";
import type { StructuredOffer } from "./markup/offer.ts";
import { mentionedCurrency } from "./markup/scripts.ts";

export const languageOf = ({ language, meta }: Metadata): string => language || (meta.get("og:locale") ?? "");

/** The currency of an amount written with `sign`: by the markup, then by scripts, then by where the shop is. */
export function currencyOf(
  sign: string | undefined,
  offers: StructuredOffer[],
  url: string,
  metadata: Metadata,
): string | undefined {
  const { scripts, canonical, meta } = metadata;
  const possible = currenciesOf(sign ?? "");
  if (possible.length === 1) return possible[0];
  const declared = offers.find(({ currency }) => currency && (possible.length === 0 || possible.includes(currency)));
  if (declared) return declared.currency;
  const scripted = mentionedCurrency(scripts);
  if (!sign) return scripted;
  return resolveCurrency(sign, [
    scripted ?? "",
    ...localCurrencies(url, ""),
    ...localCurrencies(canonical ?? meta.get("og:url") ?? "", languageOf(metadata)),
  ]);
}
