import { PAGE_TYPES, type PageType } from "../../page/page.ts";
import { languageCode } from "../../text/language-code.ts";
import { type Days, daysOf, rangeOf } from "./dates.ts";
import type { Filters } from "./query.ts";
import { siteIn } from "./sites.ts";

function narrowDates(filters: Filters, days: Days | undefined): boolean {
  const [from, before] = filters.published ?? [-Infinity, Infinity];
  if (days) filters.published = [Math.max(from, days[0]), Math.min(before, days[1])];
  return days !== undefined;
}

const add = <Value>(chosen: Value[], value: Value | undefined): boolean =>
  value !== undefined && chosen.push(value) > 0;

/** False if the value makes no sense for the operator. It is then searched for as text. */
export function addFilter(filters: Filters, operator: string, value: string, side: "any" | "none"): boolean {
  if (operator === "site") return add(filters.sites[side], siteIn(value));
  if (operator === "lang") return add(filters.languages[side], languageCode(value));
  if (operator === "type") return PAGE_TYPES.includes(value as PageType) && add(filters.types[side], value as PageType);
  if (side === "none") return false;
  if (operator === "date") return narrowDates(filters, rangeOf(value));
  const day = daysOf(value)?.[0];
  return day !== undefined && narrowDates(filters, operator === "after" ? [day, Infinity] : [-Infinity, day]);
}
