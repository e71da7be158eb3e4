import type { Alert } from "../../alert/alert.ts";
import type { Trouble } from "../../monitor/health.ts";
import type { PriceWatch } from "../definition.ts";
import { changeText, money, priceText, stockText } from "./offer-text.ts";
import { type Offer, productOf } from "./offers.ts";
import type { Trigger } from "./triggers.ts";

function detailOf(offer: Offer): string {
  const age = offer.stale && offer.seenAt && `last seen ${new Date(offer.seenAt).toISOString().slice(0, 10)}`;
  return [offer.title, stockText(offer), changeText(offer), age, offer.stale].filter(Boolean).join("; ");
}

/** One sentence for each shop that has something to report. It names what the page sells, unless that is `known`. */
function sentencesOf(triggers: Trigger[], known?: string): string[] {
  return [...new Set(triggers.map(({ offer }) => offer))].map((offer) => {
    const reasons = triggers.filter((trigger) => trigger.offer === offer).map(({ reason }) => reason);
    const named = offer.title && offer.title !== known ? ` (${offer.title})` : "";
    return `${priceText(offer)} at ${offer.shop}: ${reasons.join(", ")}${named}`;
  });
}

/** Every alert lists all of the product's shops, cheapest first. */
function alertOf(watch: PriceWatch, sentences: string[], offers: Offer[], at: number): Alert {
  const { name, notify } = watch;
  return {
    id: `price/${name}/${at}`,
    at,
    source: { kind: "price", name },
    subject: `${productOf(watch, offers)}: ${sentences[0]}`,
    message: sentences.join("\n"),
    items: offers.map((offer) => ({
      title: `${priceText(offer)} at ${offer.shop}`,
      url: offer.url,
      detail: detailOf(offer),
    })),
    notify,
  };
}

export function priceAlert(watch: PriceWatch, triggers: Trigger[], offers: Offer[], at: number): Alert {
  const moved = [...new Set(triggers.map(({ offer }) => offer))].filter(({ change }) => change);
  const product = productOf(watch, offers);
  return {
    ...alertOf(watch, sentencesOf(triggers), offers, at),
    subject: `${product}: ${sentencesOf(triggers, product)[0]}`,
    url: triggers[0]!.offer.url,
    changes: moved.map(({ shop, change, amount, currency }) => ({
      label: shop,
      old: money(change!.from, change!.currency),
      new: money(amount!, currency),
    })),
  };
}

/** Says that the watch is broken or, with no trouble left, that it has recovered. */
export function healthAlert(watch: PriceWatch, trouble: Trouble | undefined, offers: Offer[], at: number): Alert {
  const sentence = trouble
    ? `The price watch is broken: its last ${trouble.checks} checks got no price from any shop (${trouble.reason})`
    : "Recovered: a shop answers again";
  return { ...alertOf(watch, [sentence], offers, at), id: `price/${watch.name}/${at}/health` };
}
