import { alternativesOf, anyOf, isCompound, termsFor } from "../../text/terms.ts";
import type { Clause, Query } from "./query.ts";

/** The term of a single word that has one for each of several languages, and that a page may lack. */
function termOf({ forms, need }: Clause): string | undefined {
  const { phrase, inTitle } = forms[0]!;
  const isWord = need === "wanted" && forms.length === 1 && phrase.length === 1 && !inTitle;
  return isWord && isCompound(phrase[0]!) ? phrase[0] : undefined;
}

/**
 * Gives the same term to words that are one word in `language`, as "network" and "networks" are in English. Or else one
 * page in another language, whose stemmer tells them apart, would make them two words for all pages.
 */
export function withRepeatsAlike(query: Query, language: string): Query {
  const terms = query.clauses.map(termOf);
  const stems = terms.map((term) => term && [...termsFor([term], language)].join());
  const clauses = query.clauses.map((clause, at) => {
    const alike = terms.filter((_, other) => stems[at] && stems[other] === stems[at]);
    if (alike.length < 2) return clause;
    const phrase = [anyOf(alike.flatMap((term) => alternativesOf(term!)))];
    return { ...clause, forms: [{ ...clause.forms[0]!, phrase }] };
  });
  return { ...query, clauses };
}
