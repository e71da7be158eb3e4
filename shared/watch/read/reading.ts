import type { RawPage } from "../../page/read.ts";
import type { Step } from "../../ports/platform.ts";
import { Refusal } from "../../text/refusal.ts";
import type { CellLocator } from "./cell.ts";
import { type Extraction, extract, openDocument, unreadable, type Wanted } from "./extract.ts";

export { TEXT } from "./extract.ts";

export type Reading = Pick<Extraction, "text" | "values" | "faults"> & { at: number; bearings: Extraction["locators"] };

export interface ReadingRequest {
  page: RawPage;
  at: number;
  wanted: Wanted;
  /** The names of all its values and groups. */
  names: string[];
  bearings?: Record<string, CellLocator>;
}

/** A document that cannot be read at all gives a reading in which everything has that fault. */
export const readingStep: Step<ReadingRequest, Reading> = {
  name: "watch.read",
  async run({ page, at, wanted, names, bearings }) {
    const { text, values, faults, locators } = await openDocument(page, wanted)
      .then((document) => extract(document, wanted, bearings))
      .catch((error: unknown) => {
        // JSON nested deeper than the stack is the page's fault, too.
        if (!(error instanceof Refusal || error instanceof RangeError)) throw error;
        return unreadable(names, error.message);
      });
    return { at, text, values, faults, bearings: locators };
  },
};
