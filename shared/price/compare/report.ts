import type { Alert } from "../../alert/alert.ts";
import type { PriceWatch } from "../definition.ts";
import { changeText, money, priceText, stockText } from "./offer-text.ts";
import type { Offer } from "./offers.ts";
import { sentencesOf, type Trigger } from "./triggers.ts";

function detailOf(offer: Offer): string {
  const age = offer.stale && offer.seenAt && `last seen ${new Date(offer.seenAt).toISOString().slice(0, 10)}`;
  return [stockText(offer), changeText(offer), age, offer.stale].filter(Boolean).join("; ");
}

/** One alert for a product, with all its shops in ascending order. */
export function alertOf(watch: PriceWatch, triggers: Trigger[], offers: Offer[], at: number): Alert {
  const sentences = sentencesOf(triggers);
  const moved = [...new Set(triggers.map(({ offer }) => offer))].filter(({ change }) => change);
  return {
    id: `price/${watch.name}/${at}`,
    at,
    source: { kind: "price", name: watch.name },
    subject: `${watch.product}: ${sentences[0]}`,
    message: sentences.join("\n"),
    url: triggers[0]!.offer.url,
    changes: moved.map(({ shop, change, amount, currency }) => ({
      label: shop,
      old: money(change!.from, change!.currency),
      new: money(amount!, currency),
    })),
    items: offers.map((offer) => ({
      title: `${priceText(offer)} at ${offer.shop}`,
      url: offer.url,
      detail: detailOf(offer),
    })),
    notify: watch.notify,
  };
}
