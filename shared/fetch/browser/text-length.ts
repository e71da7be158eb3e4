import type { RawPage } from "../../page/document.ts";
import { textOf } from "../../page/layout.ts";
import { readDocument } from "../../page/read.ts";
import type { Step } from "../../ports/platform.ts";
import type { FetchedPage } from "../outcome.ts";

export const textLengthStep: Step<RawPage, number> = {
  name: "fetch.text-length",
  run: async (page) => textOf((await readDocument(page)).root).length,
};

/** More than an error message, and more than a cookie notice adds to an article. */
const MUCH = { characters: 100, share: 0.2 };

/** How much text a page's scripts added, from its length before and after they ran. */
export function addedText(before: number, after: number): NonNullable<FetchedPage["scriptsAdded"]> {
  if (after === before) return "none";
  return after - before >= Math.max(MUCH.characters, before * MUCH.share) ? "much" : "some";
}
