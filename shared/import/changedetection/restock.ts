import type { PriceSettings } from "../draft.ts";
import { fieldsOf, isFields, isSet, textOf } from "../loose.ts";
import { headersOf, usesBrowser } from "./request.ts";
import type { Source } from "./source.ts";

const DEFAULTS = { follow_price_changes: true, in_stock_processing: "in_stock_only" };

/** A watch of restocks and prices, as a price watch of its one page. */
export function priceSettingsOf(source: Source): PriceSettings {
  const { watch, tags, restock, notes } = source;
  const tag = tags.find(({ overrides_watch }) => overrides_watch);
  const given = tag
    ? (tag.processor_config_restock_diff ?? tag.restock_settings ?? {})
    : (restock ?? watch.restock_settings);
  const settings: Record<string, unknown> = isFields(given) ? given : DEFAULTS;
  const follows = Boolean(settings.follow_price_changes);
  const amount = (key: string): number | undefined => (follows && Number(settings[key])) || undefined;
  const [least, most, percent] = ["min", "max", "threshold_percent"].map((key) => amount(`price_change_${key}`));
  // Two decimals, since 1.234 could be read as thousands.
  const money = (limit?: number): string | undefined =>
    limit?.toFixed(2).concat(` ${textOf(fieldsOf(watch.restock).currency)}`);
  const hasLimits = Boolean(least || most);
  const move = percent && !hasLimits ? `${percent}%` : undefined;
  const heedsStock = /in_stock_only|all_changes/.test(textOf(settings.in_stock_processing));
  if (settings.in_stock_processing === "all_changes")
    notes.push("It alerts on coming back in stock, but not on selling out.");
  if (percent && hasLimits) notes.push("It alerts on passing its limits, however small the move.");
  if (isSet(headersOf(source)) || [watch.browser_steps].flat().some((step) => fieldsOf(step).selector)) {
    notes.push("Its headers and browser steps are left out, since a price watch has none.");
  }
  if (tags.length > 0) notes.push("Its tags are left out, since a price watch has none.");
  return {
    urls: [{ url: textOf(watch.url).trim(), keep: true }],
    ...{ below: money(least), above: money(most), drop: move, rise: move },
    alertOn: [...(heedsStock ? ["stock" as const] : []), ...(follows && !hasLimits && !move ? ["price" as const] : [])],
    render: usesBrowser(source) ? "always" : undefined,
  };
}
