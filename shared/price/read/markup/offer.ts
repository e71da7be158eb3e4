import { Decimal } from "decimal.js";
import { type Figure, readPriceText } from "../../../text/money.ts";
import { SEAM } from "../../../text/number.ts";
import { isObject } from "../../../watch/read/json.ts";

export const AVAILABILITIES = ["InStock", "OutOfStock", "PreOrder", "BackOrder", "Discontinued"] as const;
export type Availability = (typeof AVAILABILITIES)[number];

/** An offer as a page describes it to machines. It may be stale, and may be for another product on the page. */
export interface StructuredOffer {
  source: "json-ld" | "microdata" | "open-graph" | "embedded";
  amount?: string;
  /** Where the amount is written for people, as "1.299 €", and the page has to settle it. */
  byMark?: Figure["byMark"];
  currency?: string;
  availability?: Availability;
  name?: string;
  gtin?: string;
  /** The address, SKU and other ids by which a URL may name this variant. */
  ids: string[];
  used?: boolean;
  /** Only for members, subscribers or those who buy several, or for a kilo or the like. */
  restricted?: boolean;
  /** The price outside a sale. */
  regular?: boolean;
  /** Its other prices, such as the regular one or that for a kilo. */
  passedOver?: string[];
}

const STATES: [RegExp, Availability][] = [
  [/out.?of.?stock|sold.?out|^oos$|unavailable|not.?available|^false$/i, "OutOfStock"],
  [/discontinued/i, "Discontinued"],
  [/pre.?(order|sale)/i, "PreOrder"],
  [/back.?order/i, "BackOrder"],
  [/in.?stock|limited|online.?only|in.?store|available|made.?to.?order|^true$/i, "InStock"],
];

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : value == null ? [] : [value]);

/** The first text in a value that may be a list, a number, or an object that wraps it. */
export function textOf(value: unknown): string | undefined {
  for (const entry of listOf(value)) {
    const inner = isObject(entry) ? (entry.shown ?? entry["@value"] ?? entry["@id"] ?? entry.name) : entry;
    const text = isObject(inner)
      ? ""
      : String(inner ?? "")
          .replaceAll(SEAM, "")
          .trim();
    if (text) return text;
  }
  return undefined;
}

export function availabilityOf(value: unknown): Availability | undefined {
  const text = textOf(value) ?? "";
  return STATES.find(([spelling]) => spelling.test(text))?.[1];
}

/** Shops compute prices in binary and print 19.989999999, or pad them to 19.9900. */
function withoutNoise(amount: string): string {
  const value = new Decimal(amount);
  const rounded = value.gte(1) ? value.toFixed(2) : value.toSignificantDigits(5).toFixed();
  return (value.decimalPlaces() > 5 ? rounded : amount).replace(/(\.\d\d+?)0+$/, "$1");
}

/** In markup a dot is the decimal point, so "140.000" is 140. Text that is `shown` to buyers is read as they would. */
export function priceOf(value: unknown): Pick<Figure, "amount" | "byMark"> | undefined {
  for (const entry of listOf(value)) {
    const shown = isObject(entry) && typeof entry.shown === "string" ? entry.shown : undefined;
    const text = shown ?? textOf(entry) ?? "";
    const plain = shown === undefined && /^\d{1,12}(\.\d+)?$/.test(text);
    const figure = plain ? undefined : readPriceText(text.slice(0, 200), { joins: () => true });
    const amount = plain ? text : figure?.amount;
    if (Number(amount) > 0) return { amount: withoutNoise(amount!), byMark: figure?.byMark };
  }
  return undefined;
}

export const amountOf = (value: unknown): string | undefined => priceOf(value)?.amount;
