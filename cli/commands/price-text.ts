import { changeText, priceText, stockText } from "../../shared/price/compare/offer-text.ts";
import type { Offer } from "../../shared/price/compare/offers.ts";
import type { PriceView } from "../../shared/price/view.ts";
import { bold, dim, table } from "../output.ts";

export const NO_SERVER = "No server is running to keep the schedule. Start one with: vortal serve";

export function ageOf(at: number | null): string {
  if (at === null) return "never";
  const minutes = Math.round((Date.now() - at) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 120) return `${minutes} min ago`;
  return minutes < 2880 ? `${Math.round(minutes / 60)} h ago` : `${Math.round(minutes / 1440)} days ago`;
}

const rowOf = (offer: Offer): string[] => [
  priceText(offer),
  stockText(offer),
  changeText(offer),
  offer.lowest ?? "",
  ageOf(offer.seenAt),
  offer.stale ? `${offer.url} (${offer.stale})` : offer.url,
];

export function describe(view: PriceView): string {
  const { name, product, target, offers, doubtful, problems, paused, schedule, checkedAt } = view;
  const rejected = view.rejected.filter((page) => !page.doubtful);
  const goal = target ? `; target ${target.amount} ${target.currency ?? ""}`.trimEnd() : "";
  return [
    `${bold(product)} ${dim(`(${paused ? "paused" : schedule}; checked ${ageOf(checkedAt)}${goal})`)}`,
    offers.length > 0 && table([["Price", "Stock", "Change", "Lowest", "Seen", "Shop"], ...offers.map(rowOf)]),
    doubtful.length > 0 &&
      table([
        ["Is this the product?", "Page", "Why ask"],
        ...doubtful.map(({ title = "", url, reason }) => [title, url, reason]),
      ]),
    doubtful.length > 0 &&
      `These send no alerts. If one is, say: vortal price shop add ${name} URL\nIf not: vortal price shop drop ${name} URL`,
    rejected.length > 0 && table([["Rejected", "Why"], ...rejected.map(({ url, reason }) => [url, reason])]),
    problems.join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export const savedText = ({ name, paused }: PriceView): string => `Saved ${name}${paused ? ", paused" : ""}.`;
