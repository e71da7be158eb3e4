import type { ReplyOf } from "../../shared/api/types.ts";

export type PriceWatch = ReplyOf<"GET /api/prices/{name}">;
export type Offer = PriceWatch["offers"][number];

/** With every digit that the shop gave. Where the currency is unknown, none is shown. */
export function formatMoney(amount: string | number, currency: string | null): string {
  const style = currency ? ({ style: "currency", currency } as const) : {};
  return new Intl.NumberFormat(undefined, { ...style, maximumFractionDigits: 10 }).format(amount as number);
}

/** Such as "In stock" for "InStock". */
export const describeStock = (availability: string): string =>
  availability.replace(/(?<=.)[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

/** Each offer's shop, told apart by its page where one shop has several. */
export function shopLabel(offer: Offer, offers: Offer[]): string {
  const isShared = offers.filter(({ shop }) => shop === offer.shop).length > 1;
  const { pathname, search } = new URL(offer.url);
  return isShared ? `${offer.shop} (${pathname.split("/").findLast(Boolean) ?? ""}${search})` : offer.shop;
}
