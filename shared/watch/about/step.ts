import type { Step } from "../../ports/platform.ts";
import type { Findings, Interest, Text } from "./words.ts";

export const findingsStep: Step<{ interest: Interest; texts: Text[] }, Findings> = {
  name: "watch.about",
  run: async ({ interest, texts }) => (await import("./words.ts")).findIn(interest, texts),
};
