import { termsOf } from "../text/words.ts";

/** A word, or several that must stand together. */
export interface Clause {
  terms: string[];
  /** A quoted phrase must be there, and a minus word must not. Other words only add to the score. */
  need: "wanted" | "required" | "excluded";
}

export const MAX_QUERY_LENGTH = 4000;

export function parseQuery(text: string): Clause[] {
  return [...text.matchAll(/(-?)(?:"([^"]*)"?|([^\s"]+))/g)]
    .map(
      ([, minus, quoted, word]): Clause => ({
        terms: termsOf(quoted ?? word!),
        need: minus ? "excluded" : quoted === undefined ? "wanted" : "required",
      }),
    )
    .filter(({ terms }) => terms.length > 0);
}

/** Text with no operators in it. */
export function plainQuery(text: string): Clause[] {
  return termsOf(text).map((term) => ({ terms: [term], need: "wanted" }));
}
