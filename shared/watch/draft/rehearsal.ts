import type { Failure } from "../../fetch/outcome.ts";
import type { Health } from "../../monitor/health.ts";
import type { MayNeedScripts } from "../../page/shell.ts";
import type { Step } from "../../ports/platform.ts";
import { encode } from "../../ports/records.ts";
import { clip } from "../../text/clip.ts";
import { type Unjudged, unjudgedAmong, type Verdicts } from "../about/verdicts.ts";
import { evaluateChange } from "../check/evaluation.ts";
import { factsOf } from "../check/facts.ts";
import { addedIn, type News, passagesOf } from "../check/news.ts";
import { type Plan, planOf } from "../check/plan.ts";
import { type Copy, readCopy } from "../check/read.ts";
import { carryOver } from "../check/rebase.ts";
import { kindsAskedBy, type Offered, select } from "../check/selection.ts";
import { problemOf, type ShownValue, shownValues } from "../compare/baseline.ts";
import { compare, type Reading } from "../compare/comparison.ts";
import type { WatchDefinition } from "../definition.ts";
import { type Packed, pack, unpack, unpackBaseline } from "../history/parts.ts";
import { fitted, type Notice, type Outcome } from "../history/report.ts";
import { type Item, type ShownItem, shownItem } from "../items/item.ts";
import type { Facts } from "../rules/evaluate.ts";

/** What a draft makes of one page. */
export interface Rehearsal {
  state: Health;
  reason?: string;
  values: Record<string, ShownValue>;
  /** The page's text, as patterns see it. */
  text: string;
  outcomes: Outcome[];
  alerts: Notice[];
  /** Present if the page is read as a list. */
  items?: { total: number; first: ShownItem[] };
  /** For each rule that picks among items or passages: those that it would keep, of the first that the page has now. */
  kept?: { rule: string; of: number; items: ShownItem[]; caveat?: string }[];
}

export type Rehearsed = Rehearsal & MayNeedScripts & { baseline: Packed };

interface Request {
  definition: WatchDefinition;
  page: Copy;
  /** The page is from the history, and its body is as stored. */
  isStored?: boolean;
  /** What the pages before it left. */
  baseline?: Packed;
  verdicts?: Verdicts;
}

const MAX_TEXT = 200_000;
const MAX_VALUE = 10_000;
/** About a second's work for the sentence model. */
const MAX_TRIED = 100;
/** For the items of one stored page's alerts, so that those of a whole replay fit a reply. */
const REPLAYED_BYTES = 8 * 1024;

/** What the rules would keep if all that the page has now were new. */
function keptOf(plan: Plan, facts: Facts, offered: Offered): Rehearsal["kept"] {
  const picking = plan.rules.filter((rule) => kindsAskedBy(rule, offered.isList).includes("added"));
  if (picking.length === 0) return undefined;
  return picking.map((rule) => ({
    rule: rule.source,
    of: offered.news.length,
    items: select(rule, { ...facts, modified: true }, offered).kept.map(({ item }) => shownItem(item)),
    caveat: rule.uses.has("about") ? offered.verdicts?.caveat : undefined,
  }));
}

function presentIn({ subjects }: Plan, { items, text, snapshot }: Reading): Item[] {
  return items ?? (subjects.length > 0 ? passagesOf(snapshot(), [...text.split("\n").keys()]) : []);
}

export const rehearsalStep: Step<Request, Rehearsed | Unjudged | Failure> = {
  name: "watch.rehearse",
  async run({ definition, page, isStored, baseline: stored, verdicts }) {
    const plan = await planOf(definition);
    const old = carryOver(plan, stored && unpackBaseline(stored));
    const reading = isStored
      ? await readCopy(plan, { ...page, body: unpack(page.body) }, old.locators)
      : await readCopy(plan, page, old.locators, true);
    if (reading.block) return reading.block;
    const comparison = compare(old, reading);
    const present = isStored ? [] : presentIn(plan, reading).slice(0, MAX_TRIED);
    const added = (): Item[] => [...present, ...addedIn(comparison, reading)];
    const unjudged = unjudgedAmong(plan, added, verdicts);
    if (unjudged) return unjudged;
    const { baseline = old, report } = evaluateChange(plan, old, comparison, reading, verdicts) ?? {};
    const news = present.map((item): News => ({ kind: "added", item }));
    const { items, text } = reading;
    return {
      ...(problemOf(baseline) ?? { state: "ok" }),
      values: shownValues(baseline, MAX_VALUE),
      text: isStored ? "" : clip(reading.text, MAX_TEXT),
      outcomes: report?.outcomes ?? [],
      alerts: report ? fitted(report, isStored ? REPLAYED_BYTES : undefined).alerts : [],
      items: items && { total: items.length, first: present.map(shownItem) },
      kept: keptOf(plan, factsOf(plan, old, comparison, text), { news, isList: items !== undefined, verdicts }),
      needsScripts: reading.needsScripts,
      baseline: pack(encode(baseline)),
    };
  },
};
