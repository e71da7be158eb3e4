import { hash } from "node:crypto";
import type { Failure } from "../../fetch/outcome.ts";
import type { MayNeedScripts } from "../../page/shell.ts";
import type { Step } from "../../ports/platform.ts";
import { encode } from "../../ports/records.ts";
import { type Unjudged, unjudgedAmong, type Verdicts } from "../about/verdicts.ts";
import { type Baseline, problemOf, type ShownValue, shownValues } from "../compare/baseline.ts";
import { compare, type Reading } from "../compare/comparison.ts";
import type { WatchDefinition } from "../definition.ts";
import { type Packed, pack, unpack, unpackBaseline } from "../history/parts.ts";
import { NO_CHANGE, type Report } from "../history/report.ts";
import { renamedValues } from "../history/series.ts";
import { previewOf } from "../history/values.ts";
import { takesFeeds } from "../items/read.ts";
import { TEXT } from "../read/extract.ts";
import { renderOf } from "../render.ts";
import { evaluateChange } from "./evaluation.ts";
import { addedIn } from "./news.ts";
import { planOf } from "./plan.ts";
import { type Copy, readCopy } from "./read.ts";
import { carryOver, rebase } from "./rebase.ts";

export interface Examination {
  definition: WatchDefinition;
  page: Copy;
  /** A second fetch, made to confirm the `difference` that the first showed. */
  again?: { page: Copy; difference: string };
  baseline?: Packed;
  /** The baseline is of a rendered page. */
  wasRendered: boolean;
  /** An edit has changed the method, the body or the steps since. */
  asksAnew?: boolean;
  /** After an edit or an upgrade: the page that the baseline was read from, and the digest of the last one checked. */
  earlier?: { type: string; at: number; body: Packed; lastDigest?: string };
  verdicts?: Verdicts;
}

/** All that a check stores, ready to be written. */
export interface NewVersion {
  report: Report;
  values: Record<string, ShownValue>;
  preview: Record<string, ShownValue>;
  problem: ReturnType<typeof problemOf>;
  page: { type: string; size: number };
  /** `previous` stands in for the stored baseline, where that was read again. */
  parts: { page: Packed; baseline: Packed; previous?: Packed };
}

export interface Examined extends MayNeedScripts {
  kind: "examined";
  /** A digest of what was read, if that differs from the baseline and so needs confirming. */
  difference?: string;
  /** Absent if there is nothing to keep. */
  version?: NewVersion;
}

/** `confirmed`: the second fetch reads as the first did, so what was made of that stands. */
type Result = Examined | { kind: "confirmed" } | Unjudged | Failure;

const HISTORY_LENGTH = 200;

export const digestOf = (data: string | Uint8Array): string => hash("sha256", data, "base64url").slice(0, 22);
export const pageDigest = ({ type, body }: Copy): string => digestOf(type + digestOf(body));

/** Why a baseline is stored anew although the page is as it was. An edit may take away a value, and its problem. */
function reasonToRenew(stored: Baseline, old: Baseline): string | undefined {
  if (!stored.definition) return "The page was read again after an upgrade.";
  const isEdited = JSON.stringify([stored.sources, stored.problems]) !== JSON.stringify([old.sources, old.problems]);
  return isEdited ? "The watch was edited." : undefined;
}

function versionOf(report: Report, baseline: Baseline, { type, body }: Copy, previous?: Baseline): NewVersion {
  return {
    report,
    values: shownValues(baseline, HISTORY_LENGTH),
    preview: previewOf(baseline),
    problem: problemOf(baseline),
    page: { type, size: body.length },
    parts: { page: pack(body), baseline: pack(encode(baseline)), previous: previous && pack(encode(previous)) },
  };
}

/** Whether an edit or an upgrade, and not the site, is why scripts now run or do not. Nothing can be compared then. */
function hasSwitched({ definition: before }: Baseline, { definition, page, wasRendered }: Examination): boolean {
  const isRendered = page.scriptsAdded !== undefined;
  if (!before) return isRendered && renderOf(definition) === "auto";
  return isRendered !== wasRendered && renderOf(before) !== renderOf(definition);
}

async function examine(examination: Examination): Promise<Result> {
  const { definition, page, again, baseline, earlier, verdicts } = examination;
  const plan = await planOf(definition);
  const kept = baseline && unpackBaseline(baseline);
  const switched = kept && (examination.asksAnew || hasSwitched(kept, examination));
  const stored = switched ? undefined : kept;
  let old = carryOver(plan, stored);
  const digest = ({ text, items, values, faults }: Reading): string =>
    digestOf(
      JSON.stringify([items?.map(({ key, words }) => key + words) ?? (plan.watchesText && text), values, faults]),
    );
  const second = await readCopy(plan, again?.page ?? page, old.locators);
  if (second.block) return second.block;
  if (old.items && !second.items && takesFeeds(definition))
    return { kind: "failing", reason: second.faults[TEXT] ?? "the answer is not a feed, as it was before" };
  if (again && again.difference === digest(second)) return { kind: "confirmed" };
  const first = again ? await readCopy(plan, page, old.locators) : second;
  const renewal = stored && reasonToRenew(stored, old);
  if (renewal && earlier) {
    const copy = { ...earlier, url: page.url, body: unpack(earlier.body) };
    old = await rebase(plan, stored, { ...copy, isLatest: pageDigest(copy) === earlier.lastDigest }, page, first);
  }
  const comparison = compare(old, first, second);
  const [copy, reading] = again && !plan.watchesText ? [again.page, second] : [page, first];
  const unjudged = unjudgedAmong(plan, () => addedIn(comparison, reading), verdicts);
  if (unjudged) return unjudged;
  const evaluated = evaluateChange(plan, old, comparison, reading, verdicts);
  const report = switched
    ? {
        ...NO_CHANGE,
        note: examination.asksAnew
          ? "The page is now asked for in another way, so the watch starts afresh."
          : `The page is now read ${page.scriptsAdded ? "with" : "without"} its scripts.`,
      }
    : (evaluated?.report ?? (renewal && { ...NO_CHANGE, note: renewal }));
  const renamed = kept && renamedValues(kept.sources, plan.sources);
  return {
    kind: "examined",
    needsScripts: first.needsScripts,
    difference: comparison.differs ? digest(first) : undefined,
    version: report
      ? versionOf({ ...report, renamed }, evaluated?.baseline ?? old, copy, renewal ? old : undefined)
      : undefined,
  };
}

/** All of a check's parsing, comparing and packing. For a page that is as it was, next to nothing comes back. */
export const examineStep: Step<Examination, Result> = { name: "watch.examine", run: examine };
