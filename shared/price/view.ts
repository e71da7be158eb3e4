import { type Status, statusOf } from "../monitor/status.ts";
import type { Platform } from "../ports/platform.ts";
import { revisionOf } from "../text/revision.ts";
import { readTask } from "../work/task.ts";
import { PRICE_CHECK, type Rejected, type State } from "./check/state.ts";
import { groupsOf, isLive, type Offer, productOf, rankedOffers } from "./compare/offers.ts";
import { type Target, targetOf } from "./compare/triggers.ts";
import { findsShops, type PriceWatch, scheduleOf } from "./definition.ts";
import { currentState, doubtfulPages } from "./shops/shop-list.ts";
import { type StoredWatch, watchOf } from "./store.ts";

export interface PriceView extends Pick<Status, "state" | "reason" | "paused" | "schedule"> {
  name: string;
  product: string;
  /** As it can be saved again. */
  definition: PriceWatch;
  revision: string;
  target: Target | null;
  /** Cheapest first. */
  offers: Offer[];
  /** The pages that are not taken, with the reason for each. */
  rejected: Rejected[];
  /** The pages that may sell the product. They never alert, until they are added as shops. */
  doubtful: Rejected[];
  /** What keeps the watch from doing all that it was asked. */
  problems: string[];
  checkedAt: number | null;
  nextCheckAt: number | null;
  /** How many pages the check that is under way has yet to read. */
  pagesLeft: number | null;
  searchedAt: number | null;
  findsShops: boolean;
}

export interface PriceSummary extends Omit<PriceView, "definition" | "offers" | "rejected" | "doubtful"> {
  doubtful: number;
  cheapest: Offer | null;
  shops: number;
}

function targetProblem(target: Target | null, offers: Offer[]): string | undefined {
  const groups = groupsOf(offers);
  if (!target || groups.every((group) => group === target.currency)) return undefined;
  if (target.currency === null)
    return "The target names no currency, and the shops use several. Write it as in 250 USD.";
  const others = groups.filter((group) => group !== target.currency).map((group) => group || "an unknown currency");
  return `Offers in ${others.join(", ")} are not compared with the target. To compare them, have the watch convert prices to ${target.currency}.`;
}

export const readState = async (platform: Platform, name: string): Promise<State | undefined> =>
  (await readTask<State, never>(platform, PRICE_CHECK, name))?.state;

export async function viewOf(platform: Platform, stored: StoredWatch): Promise<PriceView> {
  const definition = watchOf(stored);
  const { name } = definition;
  const task = await readTask<State, never>(platform, PRICE_CHECK, name);
  const state = currentState(definition, task?.state);
  const offers = rankedOffers(state);
  const target = targetOf(definition, offers);
  const watched = { ...scheduleOf(definition), paused: stored.paused };
  const { checkedAt, nextRunAt, ...status } = statusOf(watched, task ?? {}, state.checked?.at, state.trouble);
  const doubtful = doubtfulPages(state);
  const problems = [
    status.reason && `The last check failed: ${status.reason}`,
    state.discovery?.problem && `The search for shops failed: ${state.discovery.problem}`,
    state.checked &&
      offers.length + doubtful.length === 0 &&
      "No shop was found. Add one, or word the product as shops do.",
    state.conversion?.problem ?? targetProblem(target, offers),
  ];
  return {
    name,
    product: productOf(definition, offers),
    definition,
    revision: revisionOf(definition),
    target,
    offers,
    rejected: state.rejected,
    doubtful,
    problems: problems.filter((problem) => typeof problem === "string"),
    ...status,
    checkedAt: checkedAt ?? null,
    nextCheckAt: nextRunAt ?? null,
    pagesLeft: state.progress?.pending.length ?? null,
    searchedAt: state.discovery?.at ?? null,
    findsShops: findsShops(definition),
  };
}

export function summaryOf({ definition, offers, rejected, doubtful, ...view }: PriceView): PriceSummary {
  return { ...view, cheapest: offers.find(isLive) ?? null, shops: offers.length, doubtful: doubtful.length };
}
