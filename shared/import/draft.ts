import type * as z from "zod";
import type { priceWatchSchema } from "../price/definition.ts";
import type { Filter, watchSchema } from "../watch/definition.ts";

export type WatchSettings = Omit<Partial<z.input<typeof watchSchema>>, "filters"> & { filters?: Filter[] };
export type PriceSettings = Partial<z.input<typeof priceWatchSchema>>;

interface Found {
  /** What the file calls it. */
  title?: string;
  /** What could not be carried over, each as a sentence that holds no secret. */
  notes: string[];
}

interface Usable extends Found {
  url: string;
  paused?: boolean;
  /** Apprise addresses, which are secrets. */
  destinations?: string[];
}

/** One watch of another program, in Vortal's terms but not yet checked. */
export type Draft =
  | (Usable & { kind: "watch"; settings: WatchSettings })
  | (Usable & { kind: "price"; settings: PriceSettings })
  | (Found & { kind: "skipped" });

export interface Drafts {
  drafts: Draft[];
  /** On the file as a whole. */
  notes: string[];
}

/** An address that is likely a feed's, whose new items are better news than its markup. */
export const isFeedAddress = (url: string): boolean => /[/.=](rss2?|atom|feeds?)(\.xml|\.php)?\/?($|[?&])/i.test(url);

export const AS_FEED = "As a feed, it alerts on new items, and not on edits or on items that go.";
export const NOISE_NOTE = 'Vortal passes over hidden text, clocks, and ages such as "3 days ago".';

/** A text as a rule quotes it. */
export const quoted = (text: string): string => `"${text.replace(/\\(?=["'\\]|$)|"/g, "\\$&")}"`;

/** Vortal has no mute, but a watch that has rules alerts only by them. */
export const MUTED = ['if (0 > 1) notify("muted")'];

/**
 * The rules that alert on `change` while every one of the `conditions` holds. The other programs take a new order of
 * lines for a change, and Vortal does only by a rule.
 */
export function rulesFor(change: string | undefined, conditions: string[], heedsOrder: boolean): string[] {
  const when = (test: string): string => `if (${[test, ...conditions].join(" and ")})`;
  if (change) return [`${when(change)} notify()`];
  if (heedsOrder) return [`${when("modified()")} notify()`, `${when("reordered()")} notify("The order changed")`];
  return conditions.length > 0 ? [`${when("modified()")} notify()`] : [];
}
