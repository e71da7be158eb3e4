import { fits, type Provider } from "./provider.ts";

/** Minus words may take this share of a query, so that a long list of them leaves room for the terms. */
const MINUS_SHARE = 1 / 3;

/** A term as every provider reads it literally: never as an operator, a filter or one of SearXNG's "!bangs". */
export function literal(term: string): string {
  const words = term.split(/[\s"“”\\]+/).map((word) => word.replace(/^[!:<?]+/, ""));
  const text = words.filter(Boolean).join(" ");
  return /^[\p{L}\p{N}\p{M}]+$/u.test(text) && !/^(AND|OR|NOT)$/.test(text) ? text : `"${text}"`;
}

/** The terms, then as many of the negative ones as there is room for. Undefined if the terms alone are too long. */
export function queryFor(provider: Provider, terms: string[], negative: string[]): string | undefined {
  let query = terms.map(literal).join(" ");
  if (!fits(provider, query)) return undefined;
  const longest = query.length + provider.longestQuery.characters * MINUS_SHARE;
  for (const term of negative) {
    const longer = `${query} -${literal(term)}`;
    if (longer.length > longest || !fits(provider, longer)) break;
    query = longer;
  }
  return query;
}
