import { domainToASCII } from "node:url";
import { PAGE_TYPES, type PageType } from "../../page/page.ts";
import { termsOf } from "../../text/words.ts";
import { type Days, daysOf, rangeOf } from "./dates.ts";
import { type Keyword, keywordsOf } from "./keywords.ts";
import { type Clause, type Filters, noFilters, type Query, soughtClauses } from "./query.ts";

/** Up to this many words, people mean all of them. */
const MOST_KEYWORDS = 4;
/** Each word costs a read of the store, so the rest of a longer query is ignored. */
const MOST_WORDS = 300;

const TOKEN =
  /([-−+]?)(?:(title|intitle|site|type|after|before|date):)?(?:["“”„«»]([^"“”„«»]*)["“”„«»]?|([^\s"“”„«»]+))/gi;

function clauseOf({ text, phrases, isStopWord }: Keyword, need?: Clause["need"], inTitle = false): Clause {
  return {
    text,
    forms: phrases.map((phrase) => ({ phrase, inTitle })),
    need: need ?? (isStopWord ? "minor" : "wanted"),
  };
}

function asPhrase(text: string): Keyword[] {
  const phrase = termsOf(text).slice(0, MOST_WORDS);
  return phrase.length > 0 ? [{ text, phrases: [phrase], isStopWord: false }] : [];
}

function either(first: Clause, second: Clause): Clause {
  return {
    text: `${first.text} OR ${second.text}`,
    forms: [...first.forms, ...second.forms],
    need: first.need === "required" && second.need === "required" ? "required" : "wanted",
  };
}

function narrowDates(filters: Filters, days: Days | undefined): boolean {
  const [from, before] = filters.published ?? [-Infinity, Infinity];
  if (days) filters.published = [Math.max(from, days[0]), Math.min(before, days[1])];
  return days !== undefined;
}

/** False if the value makes no sense for the operator. It is then searched for as text. */
function addFilter(filters: Filters, operator: string, value: string, side: "any" | "none"): boolean {
  if (operator === "site") {
    const host = value.replace(/^(https?:\/\/)?(\*?\.|www\.)?|(:\d+)?([/?#].*)?$/g, "");
    return host !== "" && filters.sites[side].push(domainToASCII(host) || host) > 0;
  }
  if (operator === "type")
    return PAGE_TYPES.includes(value as PageType) && filters.types[side].push(value as PageType) > 0;
  if (side === "none") return false;
  if (operator === "date") return narrowDates(filters, rangeOf(value));
  const day = daysOf(value)?.[0];
  return day !== undefined && narrowDates(filters, operator === "after" ? [day, Infinity] : [-Infinity, day]);
}

function queryOf(text: string, typed: Clause[], filters: Filters): Query {
  let room = MOST_WORDS;
  const clauses = typed.filter(({ forms }) => {
    const fits = room > 0;
    room -= forms[0]!.phrase.length;
    return fits;
  });
  const sought = soughtClauses(clauses);
  const style = sought.length <= MOST_KEYWORDS ? "keywords" : "prose";
  if (sought.every(({ need }) => need === "minor")) {
    for (const clause of sought) clause.need = "wanted";
  }
  return {
    text,
    style,
    filters,
    clauses: style === "prose" ? clauses.filter(({ need }) => need !== "minor") : clauses,
  };
}

/** Any text is a query: what is not an operator is words. */
export function parseQuery(text: string): Query {
  const clauses: Clause[] = [];
  const words: string[] = [];
  const filters = noFilters();
  let afterWord = false;
  let afterOr = false;
  let afterNot = false;
  for (const [token, sign, typedOperator = "", quoted, bare] of [...text.matchAll(TOKEN)].slice(0, MOST_WORDS)) {
    if (/^(OR|\||AND|NOT)$/.test(token) && token !== text.trim()) {
      afterOr = afterWord && (token === "OR" || token === "|");
      afterNot = token === "NOT";
      continue;
    }
    const operator = typedOperator.toLowerCase();
    const inTitle = operator.endsWith("title");
    // Two dashes start a command's option, which is looked for.
    const excluded = afterNot || (sign !== "" && sign !== "+" && !bare?.startsWith("-"));
    const value = quoted ?? bare!;
    const isFilter =
      operator !== "" && !inTitle && addFilter(filters, operator, value.toLowerCase(), excluded ? "none" : "any");
    const need = excluded ? "excluded" : quoted !== undefined || inTitle || sign === "+" ? "required" : undefined;
    let keywords = isFilter ? [] : keywordsOf(value);
    if (!isFilter && (quoted !== undefined || (need && keywords.length > 1))) keywords = asPhrase(value);
    const added = keywords.map((keyword) => clauseOf(keyword, need, inTitle));
    afterWord = added.length > 0 && !excluded;
    if (afterOr && afterWord) added[0] = either(clauses.pop()!, added[0]!);
    clauses.push(...added);
    if (afterWord) words.push(operator || quoted !== undefined || sign === "+" ? value : token);
    afterOr = afterNot = false;
  }
  return queryOf(words.join(" "), clauses, filters);
}

/** Text with no operators in it. */
export function plainQuery(text: string): Query {
  return queryOf(
    text,
    keywordsOf(text).map((keyword) => clauseOf(keyword)),
    noFilters(),
  );
}
