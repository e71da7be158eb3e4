import { Decimal } from "decimal.js";
import { currenciesOf } from "../../text/currency.ts";
import { nearestAmount, soleFigure } from "../../text/money.ts";
import type { Baseline, Shop, State } from "../check/state.ts";
import type { PriceWatch } from "../definition.ts";
import { changeText, money } from "./offer-text.ts";
import { costOf, groupOf, groupsOf, isLive, type Offer, rankedOffers } from "./offers.ts";

/** Why an alert is due. */
export interface Trigger {
  offer: Offer;
  reason: string;
}

type TrackedOffer = Offer & Pick<Shop, "changes" | "alertedAmount">;

export interface Target {
  amount: string;
  /** Null if the target names none and the offers do not settle it. */
  currency: string | null;
}

/** A target of "250" or "$250" is in the currency of the offers, if only one of theirs fits. */
export function targetOf(watch: PriceWatch, offers: Offer[], side: "below" | "above" = "below"): Target | null {
  const { convertTo, [side]: written } = watch;
  if (!written) return null;
  const figure = soleFigure(written)!;
  const { sign } = figure;
  const amount = nearestAmount(figure, offers.find((offer) => offer.amount !== null)?.amount);
  const groups = groupsOf(offers);
  if (!sign) return { amount, currency: convertTo ?? (groups.length === 1 ? groups[0]! : null) };
  const codes = currenciesOf(sign);
  return { amount, currency: codes.find((code) => groups.includes(code)) ?? codes[0]! };
}

const has = ({ changes }: TrackedOffer, ...kinds: NonNullable<Shop["changes"]>): boolean =>
  kinds.some((kind) => changes?.includes(kind));

function belowTarget(offers: TrackedOffer[], { amount, currency }: Target): Trigger[] {
  const under = offers.filter(
    (offer) => groupOf(offer) === currency && offer.amount !== null && costOf(offer).lt(amount),
  );
  const best = under.find(isLive);
  const wasAlerted = (offer: TrackedOffer): boolean =>
    has(offer, "switched") ||
    (offer.alertedAmount !== undefined && Number(offer.amount) >= Number(offer.alertedAmount));
  const known =
    best &&
    under.some((offer) => (isLive(offer) || offer.stale) && wasAlerted(offer) && costOf(offer).lte(costOf(best)));
  for (const offer of offers) {
    if (offer.stale) continue;
    const low =
      offer.alertedAmount !== undefined && wasAlerted(offer) && !has(offer, "switched")
        ? offer.alertedAmount
        : offer.amount!;
    offer.alertedAmount = under.includes(offer) && isLive(offer) ? low : undefined;
  }
  return best && !known ? [{ offer: best, reason: `below your target of ${money(amount, currency)}` }] : [];
}

/** Only a shop's own move counts: never an exchange rate's, nor a rival that could not be read. */
function movesIn(
  offers: TrackedOffer[],
  best: TrackedOffer,
  baseline: Baseline,
  watch: PriceWatch,
  wanted: Set<string>,
): { triggers: Trigger[]; baseline: Baseline } {
  const value = costOf(best);
  const currency = groupOf(best);
  const improved = has(best, "new", "fell", "restocked") && !has(best, "switched");
  const reasons: string[] = [];
  const fall = new Decimal(1).minus(value.div(baseline.reported)).times(100);
  if (improved && watch.drop && fall.gte(watch.drop.slice(0, -1))) {
    reasons.push(`down ${fall.toDecimalPlaces(1)}% from ${money(baseline.reported, currency)}`);
  }
  if (has(best, "rose") && watch.rise && fall.neg().gte(watch.rise.slice(0, -1))) {
    reasons.push(`up ${fall.neg().toDecimalPlaces(1)}% from ${money(baseline.reported, currency)}`);
  }
  const limit = targetOf(watch, offers, "above");
  if (has(best, "rose") && limit?.currency === currency && value.gt(limit.amount)) {
    reasons.push(`above your limit of ${money(limit.amount, currency)}`);
  }
  if (improved && wanted.has("lowest") && value.lt(baseline.lowest)) reasons.push("the lowest price so far");
  const leader = offers.find(({ url }) => url === baseline.cheapest);
  const stillLeads = leader && (leader.stale || isLive(leader)) && costOf(leader).lte(value);
  const overtaken = !stillLeads && (improved || (leader && !leader.stale && (has(leader, "rose") || !isLive(leader))));
  if (overtaken && wanted.has("cheapest")) reasons.push("now the cheapest shop");
  return {
    triggers: reasons.map((reason) => ({ offer: best, reason })),
    baseline: {
      reported: has(best, "switched") ? value.toFixed() : baseline.reported,
      lowest: Decimal.min(value, baseline.lowest).toFixed(),
      cheapest: stillLeads ? baseline.cheapest : best.url,
    },
  };
}

/** Decides what a finished check has to report, and returns the state with its shops' changes cleared. */
export function decideAlerts(watch: PriceWatch, state: State): { triggers: Trigger[]; state: State } {
  const wanted = new Set(
    watch.alertOn.length > 0 || watch.below || watch.above || watch.drop || watch.rise
      ? watch.alertOn
      : ["lowest", "cheapest", "stock"],
  );
  const offers = rankedOffers(state).map((offer): TrackedOffer => {
    const { changes, alertedAmount } = state.shops.find(({ url }) => url === offer.url)!;
    return { ...offer, changes, alertedAmount: state.target === watch.below ? alertedAmount : undefined };
  });
  const target = targetOf(watch, offers);
  const triggers = target ? belowTarget(offers, target) : [];
  const baselines = { ...state.baselines };
  const leaders = offers
    .filter(isLive)
    .filter((offer, at, live) => at === 0 || groupOf(live[at - 1]!) !== groupOf(offer));
  for (const best of leaders) {
    const group = groupOf(best);
    const amount = costOf(best).toFixed();
    const rivals = offers.filter((offer) => groupOf(offer) === group && offer.amount !== null);
    const moves = movesIn(
      rivals,
      best,
      baselines[group] ?? { reported: amount, lowest: amount, cheapest: best.url },
      watch,
      wanted,
    );
    triggers.push(...moves.triggers);
    baselines[group] = moves.baseline;
  }
  const restocked = wanted.has("stock") ? offers.filter((offer) => has(offer, "restocked")) : [];
  triggers.push(...restocked.map((offer) => ({ offer, reason: "back in stock" })));
  const repriced = wanted.has("price") ? offers.filter((offer) => isLive(offer) && has(offer, "fell", "rose")) : [];
  triggers.push(...repriced.map((offer) => ({ offer, reason: changeText(offer) })));
  // A mail lists every shop, so it reports the best price of every currency.
  for (const best of triggers.length > 0 ? leaders : [])
    baselines[groupOf(best)] = { ...baselines[groupOf(best)]!, reported: costOf(best).toFixed() };
  const shops = state.shops.map(({ changes, ...shop }) => ({
    ...shop,
    alertedAmount: offers.find(({ url }) => url === shop.url)!.alertedAmount,
  }));
  return { triggers, state: { ...state, shops, baselines, target: watch.below } };
}
