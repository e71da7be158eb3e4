import type { Failure, FetchedPage } from "../../fetch/outcome.ts";
import { blockPageOf } from "../../page/block-page.ts";
import type { RawPage } from "../../page/read.ts";
import { isShell, type MayNeedScripts } from "../../page/shell.ts";
import type { Platform, Step } from "../../ports/platform.ts";
import { Refusal } from "../../text/refusal.ts";
import type { Baseline } from "../compare/baseline.ts";
import type { Reading } from "../compare/comparison.ts";
import type { Snapshot } from "../compare/match.ts";
import { outlineOf } from "../compare/outline.ts";
import { type Extraction, extract, openDocument, unreadable } from "../read/extract.ts";
import type { Plan } from "./plan.ts";

/** A page as it was served at one time. */
export interface Copy extends RawPage {
  at: number;
  redirected?: boolean;
  scriptsAdded?: FetchedPage["scriptsAdded"];
}

/** Without what else a fetch gives, which would only be copied to the step's thread. */
export const copyOf = ({ url, type, body, at, redirected, scriptsAdded }: Copy): Copy => ({
  url,
  type,
  body,
  at,
  redirected,
  scriptsAdded,
});

export function failureOfRefusal(error: unknown): Failure {
  if (error instanceof Refusal) return { kind: "failing", reason: error.message };
  throw error;
}

/** Runs a step on a page. One that takes too much time or memory is a failure of that page alone. */
export function computeOnPage<Input, Output>(
  platform: Platform,
  step: Step<Input, Output>,
  input: Input,
): Promise<Output | Failure> {
  return platform.compute(step, input).catch(failureOfRefusal);
}

/** Whether a shell has all that is watched. A placeholder is a word, a dash or a zero, and never in an attribute. */
function isServed({ definition, names, watchesText }: Plan, { values }: Extraction): boolean {
  const isReal = (name: string): boolean =>
    Number(values[name]?.number ?? 0) !== 0 || Boolean(values[name]?.text && definition.values[name]?.attribute);
  return !watchesText && names.every(isReal);
}

/** Reads a copy with one parse. In a document that cannot be read at all, everything has that fault. */
export async function readCopy(
  plan: Plan,
  copy: Copy,
  locators: Baseline["locators"],
  withText = plan.watchesText,
): Promise<Reading & MayNeedScripts & { block?: Failure & MayNeedScripts }> {
  const { definition, names } = plan;
  const { at } = copy;
  try {
    const document = await openDocument(copy, definition);
    const extraction = await extract(document, definition, locators, withText);
    const { text, elements } = extraction;
    let snapshot: Snapshot | undefined;
    const block = blockPageOf(document, copy);
    const needsScripts = isShell(document, block) && !isServed(plan, extraction);
    return {
      ...extraction,
      needsScripts,
      block: block && { ...block, needsScripts },
      snapshot: () => (snapshot ??= { text, at, outline: outlineOf(document, text, elements) }),
    };
  } catch (error) {
    // JSON nested deeper than the stack is the page's fault, too.
    if (!(error instanceof Refusal || error instanceof RangeError)) throw error;
    return { ...unreadable(names, error.message), snapshot: () => ({ text: "", at }) };
  }
}
