import type { Availability } from "../read/markup/offer.ts";
import type { Offer } from "./offers.ts";

export const money = (amount: string, currency: string | null): string => (currency ? `${amount} ${currency}` : amount);

const STOCK: Record<Availability, string> = {
  InStock: "in stock",
  OutOfStock: "out of stock",
  PreOrder: "pre-order",
  BackOrder: "on back order",
  Discontinued: "discontinued",
};

export const stockText = ({ availability }: Pick<Offer, "availability">): string =>
  availability ? STOCK[availability] : "stock unknown";

export function priceText({
  amount,
  currency,
  converted,
}: Pick<Offer, "amount" | "currency"> & Partial<Offer>): string {
  if (amount === null) return "no price";
  const asked = money(amount, currency);
  return converted
    ? `${money(converted.amount, converted.currency)} (${asked} at ${converted.rate}, ${converted.source})`
    : asked;
}

export function changeText({ change }: Offer): string {
  if (!change) return "";
  const before = money(change.from, change.currency);
  return change.percent === null
    ? `switched currency from ${before}`
    : `${change.percent > 0 ? "+" : ""}${change.percent}% from ${before}`;
}
