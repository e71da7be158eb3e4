import { wordsOf } from "../../text/words.ts";
import { type Keyword, keywordsOf, phraseOf } from "./keywords.ts";
import { addFilter } from "./operators.ts";
import { type Clause, type Filters, noFilters, type Query, soughtClauses, type TypedWord } from "./query.ts";

/** Up to this many words, people mean all of them. */
const MOST_KEYWORDS = 4;
/** Each word costs a read of the store, so the rest of a longer query is ignored. */
const MOST_WORDS = 300;
/** A prefix costs many reads. Stars past this many are ignored. */
const MOST_PREFIXES = 8;

const TOKEN =
  /([-−+]?)(?:(title|intitle|site|lang|type|after|before|date):)?(?:["“”„«»]([^"“”„«»]*)["“”„«»]?|([^\s"“”„«»]+))/gi;

function clauseOf({ text, words, phrases }: Keyword, need?: Clause["need"], inTitle = false): Clause {
  const word = words.length === 1 ? words[0] : undefined;
  return {
    text,
    forms: phrases.map((phrase) => ({ phrase, inTitle })),
    need: need ?? (word?.isStopWord ? "minor" : "wanted"),
    accents: word?.accents,
  };
}

function asPhrase(text: string, start: number, languages: string[]): Keyword {
  const words = wordsOf(text).slice(0, MOST_WORDS);
  return { text, start, words, phrases: [phraseOf(words, languages)] };
}

function asPrefix({ text, forms, need }: Clause, prefix: string): Clause {
  return {
    text: `${text.replace(/\*$/, "")}*`,
    forms: [{ ...forms[0]!, prefix }],
    need: need === "minor" ? "wanted" : need,
  };
}

const typedWord = (keyword: Keyword, isInsisted = false): TypedWord => ({
  clause: clauseOf(keyword),
  start: keyword.start,
  isInsisted,
});

function either(first: Clause, second: Clause): Clause {
  return {
    text: `${first.text} OR ${second.text}`,
    forms: [...first.forms, ...second.forms],
    need: first.need === "required" && second.need === "required" ? "required" : "wanted",
  };
}

function queryOf(text: string, words: TypedWord[], typed: Clause[], filters: Filters): Query {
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
    words: words.slice(0, MOST_WORDS),
    style,
    filters,
    clauses: style === "prose" ? clauses.filter(({ need }) => need !== "minor") : clauses,
  };
}

/** Any text is a query: what is not an operator is words. They are sought in each of the `languages`. */
export function parseQuery(text: string, languages: string[] = []): Query {
  const clauses: Clause[] = [];
  const sought: string[] = [];
  const words: TypedWord[] = [];
  let prefixes = 0;
  const filters = noFilters();
  let afterWord = false;
  let afterOr = false;
  let afterNot = false;
  for (const match of [...text.matchAll(TOKEN)].slice(0, MOST_WORDS)) {
    const [token, sign, typedOperator = "", quoted, bare] = match;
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
    const start = match.index + token.lastIndexOf(value);
    const keywords = isFilter ? [] : keywordsOf(value, languages, start);
    const isPhrase = keywords.length > (quoted !== undefined ? 0 : need ? 1 : Infinity);
    const added = (isPhrase ? [asPhrase(value, start, languages)] : keywords).map((each) =>
      clauseOf(each, need, inTitle),
    );
    const last = keywords.at(-1);
    // One letter alone is no prefix: "A*" is a name.
    const isPrefix =
      last && /^\*\W*$/.test(value.slice(last.start + last.text.length - start)) && /[^*]{2}/.test(value);
    if (isPrefix && ++prefixes <= MOST_PREFIXES) added.push(asPrefix(added.pop()!, keywords.pop()!.text));
    if (!excluded) words.push(...keywords.map((keyword) => typedWord(keyword, quoted !== undefined || sign === "+")));
    afterWord = added.length > 0 && !excluded;
    if (afterOr && afterWord) added[0] = either(clauses.pop()!, added[0]!);
    clauses.push(...added);
    if (afterWord) sought.push(operator || quoted !== undefined || sign === "+" ? value : token);
    afterOr = afterNot = false;
  }
  return queryOf(sought.join(" "), words, clauses, filters);
}

/** Text with no operators in it. */
export function plainQuery(text: string, languages: string[] = []): Query {
  const keywords = keywordsOf(text, languages);
  const words = keywords.map((keyword) => typedWord(keyword));
  return queryOf(
    text,
    words,
    keywords.map((keyword) => clauseOf(keyword)),
    noFilters(),
  );
}
