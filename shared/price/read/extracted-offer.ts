import type { Availability } from "./markup/offer.ts";

/** What a shop's page says of its product. Null is unknown. */
export interface ExtractedOffer {
  name: string | null;
  /** What the shop calls itself. */
  shop: string | null;
  /** A plain decimal. */
  amount: string | null;
  /** ISO 4217. */
  currency: string | null;
  availability: Availability | null;
  gtin: string | null;
  /** Its markup offers only a used one. */
  used: boolean;
  /** Where the amount was found: a kind of markup, an element, or both. */
  found: string | null;
  /** The other amounts that the page gives, except those that it shows as former prices. */
  otherAmounts: string[];
  /** Why there is no amount. */
  doubt: string | null;
  /** The page has an offer in its markup, or a button to buy with or a word on stock near its name. */
  sells: boolean;
}
