import type { Alignment } from "./alignment.ts";

/** What sets a page's product apart from the wanted one, however alike the rest of their names are. */
export interface Difference {
  reason: string;
  /** Otherwise the user is asked. */
  isCertain: boolean;
}

export type Finder = (names: Alignment) => Difference | undefined;

export const certain = (reason: string): Difference => ({ reason, isCertain: true });
export const likely = (reason: string): Difference => ({ reason, isCertain: false });
