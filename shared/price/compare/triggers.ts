import { Decimal } from "decimal.js";
import { currenciesOf } from "../../text/currency.ts";
import type { Marks, Shop, State } from "../check/state.ts";
import { type PriceWatch, soleFigure } from "../definition.ts";
import { money, priceText } from "./offer-text.ts";
import { costOf, groupOf, isLive, type Offer, rankedOffers } from "./offers.ts";

/** Why an alert is due. */
export interface Trigger {
  offer: Offer;
  reason: string;
}

type Entry = Offer & Pick<Shop, "news" | "told">;

export interface Target {
  amount: string;
  /** Null if the target names none and the offers do not settle it. */
  currency: string | null;
}

/** A target of "250" or "$250" is in the currency of the offers, if only one of theirs fits. */
export function targetOf({ below, convertTo }: PriceWatch, offers: Offer[]): Target | null {
  if (!below) return null;
  const { amount, sign } = soleFigure(below)!;
  const groups = [...new Set(offers.filter((offer) => offer.amount !== null).map(groupOf))];
  if (!sign) return { amount, currency: convertTo ?? (groups.length === 1 ? groups[0]! : null) };
  const codes = currenciesOf(sign);
  return { amount, currency: codes.find((code) => groups.includes(code)) ?? codes[0]! };
}

const has = ({ news }: Entry, ...kinds: NonNullable<Shop["news"]>): boolean =>
  kinds.some((kind) => news?.includes(kind));

function belowTarget(entries: Entry[], { amount, currency }: Target): Trigger[] {
  const under = entries.filter(
    (entry) => groupOf(entry) === currency && entry.amount !== null && costOf(entry).lt(amount),
  );
  const best = under.find(isLive);
  const isTold = (entry: Entry): boolean =>
    has(entry, "switched") || (entry.told !== undefined && Number(entry.amount) >= Number(entry.told));
  const known =
    best && under.some((entry) => (isLive(entry) || entry.stale) && isTold(entry) && costOf(entry).lte(costOf(best)));
  for (const entry of entries) {
    if (entry.stale) continue;
    const low = entry.told !== undefined && isTold(entry) && !has(entry, "switched") ? entry.told : entry.amount!;
    entry.told = under.includes(entry) && isLive(entry) ? low : undefined;
  }
  return best && !known ? [{ offer: best, reason: `below your target of ${money(amount, currency)}` }] : [];
}

/** Only a shop's own move counts: never an exchange rate's, nor a rival that could not be read. */
function movesIn(
  entries: Entry[],
  best: Entry,
  marks: Marks,
  watch: PriceWatch,
  wanted: Set<string>,
): { triggers: Trigger[]; marks: Marks } {
  const value = costOf(best);
  const currency = groupOf(best);
  const improved = has(best, "new", "fell", "restocked") && !has(best, "switched");
  const reasons: string[] = [];
  const fall = new Decimal(1).minus(value.div(marks.reported)).times(100);
  if (improved && watch.drop && fall.gte(watch.drop.slice(0, -1))) {
    reasons.push(`down ${fall.toDecimalPlaces(1)}% from ${money(marks.reported, currency)}`);
  }
  if (improved && wanted.has("lowest") && value.lt(marks.lowest)) reasons.push("the lowest price so far");
  const leader = entries.find(({ url }) => url === marks.cheapest);
  const stillLeads = leader && (leader.stale || isLive(leader)) && costOf(leader).lte(value);
  const overtaken = !stillLeads && (improved || (leader && !leader.stale && (has(leader, "rose") || !isLive(leader))));
  if (overtaken && wanted.has("cheapest")) reasons.push("now the cheapest shop");
  return {
    triggers: reasons.map((reason) => ({ offer: best, reason })),
    marks: {
      reported: has(best, "switched") ? value.toFixed() : marks.reported,
      lowest: Decimal.min(value, marks.lowest).toFixed(),
      cheapest: stillLeads ? marks.cheapest : best.url,
    },
  };
}

/** Decides what a finished check has to report, and returns the state with that news spent. */
export function decideAlerts(watch: PriceWatch, state: State): { triggers: Trigger[]; state: State } {
  const wanted = new Set(
    watch.alertOn.length > 0 || watch.below || watch.drop ? watch.alertOn : ["lowest", "cheapest", "stock"],
  );
  const entries = rankedOffers(state).map((offer): Entry => {
    const { news, told } = state.shops.find(({ url }) => url === offer.url)!;
    return { ...offer, news, told: state.target === watch.below ? told : undefined };
  });
  const target = targetOf(watch, entries);
  const triggers = target ? belowTarget(entries, target) : [];
  const marks = { ...state.marks };
  const leaders = entries
    .filter(isLive)
    .filter((entry, at, live) => at === 0 || groupOf(live[at - 1]!) !== groupOf(entry));
  for (const best of leaders) {
    const group = groupOf(best);
    const amount = costOf(best).toFixed();
    const rivals = entries.filter((entry) => groupOf(entry) === group && entry.amount !== null);
    const moves = movesIn(
      rivals,
      best,
      marks[group] ?? { reported: amount, lowest: amount, cheapest: best.url },
      watch,
      wanted,
    );
    triggers.push(...moves.triggers);
    marks[group] = moves.marks;
  }
  const restocked = wanted.has("stock") ? entries.filter((entry) => has(entry, "restocked")) : [];
  triggers.push(...restocked.map((offer) => ({ offer, reason: "back in stock" })));
  // A mail lists every shop, so it reports the best price of every currency.
  for (const best of triggers.length > 0 ? leaders : [])
    marks[groupOf(best)] = { ...marks[groupOf(best)]!, reported: costOf(best).toFixed() };
  const shops = state.shops.map(({ news, ...shop }) => ({
    ...shop,
    told: entries.find(({ url }) => url === shop.url)!.told,
  }));
  return { triggers, state: { ...state, shops, marks, target: watch.below } };
}

/** One sentence for each shop that has something to report. */
export function sentencesOf(triggers: Trigger[]): string[] {
  return [...new Set(triggers.map(({ offer }) => offer))].map((offer) => {
    const reasons = triggers.filter((trigger) => trigger.offer === offer).map(({ reason }) => reason);
    return `${priceText(offer)} at ${offer.shop}: ${reasons.join(", ")}`;
  });
}
