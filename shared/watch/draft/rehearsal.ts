import type { Failure } from "../../fetch/outcome.ts";
import type { Health } from "../../monitor/health.ts";
import type { MayNeedScripts } from "../../page/shell.ts";
import type { Step } from "../../ports/platform.ts";
import { encode } from "../../ports/records.ts";
import { clip } from "../../text/clip.ts";
import { evaluateChange } from "../check/evaluation.ts";
import { planOf } from "../check/plan.ts";
import { type Copy, readCopy } from "../check/read.ts";
import { carryOver } from "../check/rebase.ts";
import { problemOf, type ShownValue, shownValues } from "../compare/baseline.ts";
import { compare } from "../compare/comparison.ts";
import type { WatchDefinition } from "../definition.ts";
import { type Packed, pack, unpack, unpackBaseline } from "../history/parts.ts";
import type { Notice, Outcome } from "../history/report.ts";

/** What a draft makes of one page. */
export interface Rehearsal {
  state: Health;
  reason?: string;
  values: Record<string, ShownValue>;
  /** The page's text, as patterns see it. */
  text: string;
  outcomes: Outcome[];
  alerts: Notice[];
}

interface Request {
  definition: WatchDefinition;
  page: Copy;
  /** The page is from the history, and its body is as stored. */
  isStored?: boolean;
  /** What the pages before it left. */
  baseline?: Packed;
}

const MAX_TEXT = 200_000;
const MAX_VALUE = 10_000;

export const rehearsalStep: Step<Request, (Rehearsal & MayNeedScripts & { baseline: Packed }) | Failure> = {
  name: "watch.rehearse",
  async run({ definition, page, isStored, baseline: stored }) {
    const plan = await planOf(definition);
    const old = carryOver(plan, stored && unpackBaseline(stored));
    const reading = isStored
      ? await readCopy(plan, { ...page, body: unpack(page.body) }, old.locators)
      : await readCopy(plan, page, old.locators, true);
    if (reading.block) return reading.block;
    const { baseline = old, report } = evaluateChange(plan, old, compare(old, reading), reading) ?? {};
    return {
      ...(problemOf(baseline) ?? { state: "ok" }),
      values: shownValues(baseline, MAX_VALUE),
      text: isStored ? "" : clip(reading.text, MAX_TEXT),
      outcomes: report?.outcomes ?? [],
      alerts: report?.alerts ?? [],
      needsScripts: reading.needsScripts,
      baseline: pack(encode(baseline)),
    };
  },
};
