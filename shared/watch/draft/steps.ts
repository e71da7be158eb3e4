import type { RawPage } from "../../page/read.ts";
import type { Step } from "../../ports/platform.ts";
import type { WatchDefinition } from "../definition.ts";
import type { Mark } from "./marks.ts";
import type { Picked, PickRequest } from "./pick/schema.ts";
import type { Preview } from "./preview.ts";

export const copyStep: Step<RawPage, Preview> = {
  name: "watch.copy",
  run: async (page) => (await import("./preview.ts")).previewOf(page),
};

export const pickStep: Step<PickRequest, Picked> = {
  name: "watch.pick",
  run: async (request) => (await import("./pick/pick.ts")).pick(request),
};

export const marksStep: Step<{ html: string; draft: WatchDefinition }, Mark[]> = {
  name: "watch.marks",
  run: async ({ html, draft }) => (await import("./marks.ts")).marksIn(html, draft),
};

/** Gives a reason for each value whose row or column is a bare number that the page also has as a label. */
export const ambiguitiesStep: Step<{ page: RawPage; definition: WatchDefinition }, string[]> = {
  name: "watch.ambiguities",
  run: async ({ page, definition }) => (await import("../read/extract.ts")).ambiguitiesIn(page, definition),
};
