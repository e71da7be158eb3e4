import type { Document } from "../../../page/document.ts";
import type { Element } from "../../../page/element.ts";
import { textOf } from "../../../page/layout.ts";
import { metadataOf } from "../../../page/metadata.ts";
import { select, wordsOf } from "../../read/select.ts";

/** A page seldom gains a second of these, as it does a paragraph. */
const SINGULAR = /^(main|nav|header|footer|aside|h1|time|address|form|body|title)$/;
const LABEL = /^(h[1-6]|dt|th|label|caption|legend|summary|b|strong)$/;
const MAX_ANCHOR_LENGTH = 80;
/** How far out from an element its label is looked for. */
const MAX_LEVELS = 4;
const TIME_WORDS = /^([ap]m|st|nd|rd|th|(second|minute|hour|day|week|month)s?|today|yesterday|[A-Z]{1,3}T|UTC)$/;

/** Names with runs of digits or mixed case and digits are mostly generated, and change with the site's next release. */
const isLasting = (name: string): boolean =>
  /^[a-z][\w-]*$/i.test(name) && !/\d{3}|\d[a-z]+\d|^(css|sc|jsx)-/i.test(name);

export const childrenOf = (element: Element | undefined): Element[] =>
  element?.children.filter((child) => typeof child !== "string") ?? [];
export const tagOf = ({ name }: Element): string => name.replace(/[^\w-]/g, "\\$&");

export const classesOf = (element: Element): string[] =>
  (element.attribute("class") ?? "").split(/\s+/).filter(isLasting);

/** Ways to name an element that do not depend on its place, the most lasting first. */
export function namesOf(element: Element): string[] {
  const id = element.attribute("id") ?? "";
  const tag = tagOf(element);
  return [
    ...(isLasting(id) ? [`#${id}`] : []),
    ...classesOf(element).map((name) => `${tag}.${name}`),
    ...(SINGULAR.test(tag) ? [tag] : []),
  ];
}

const stepsOf = (element: Element): string[] => [...namesOf(element), tagOf(element)];

/** Characters that mean something in a template or a selector are left open. */
const literal = (text: string): string => text.replace(/[#"'()\\]/g, "*");
const withText = (element: Element, template: string): string =>
  `${tagOf(element)}:text-like("${template.replace(/\*[* ]*\*/g, "*")}")`;

/** The names of days and months, in English and in the page's language. */
function dateWordsOf(document: Document): Set<string> {
  const language = /^[a-z]{2,3}\b/i.exec(metadataOf(document).language ?? "")?.[0] ?? "en";
  const formats = ["en", language].flatMap((locale) =>
    (["long", "short"] as const).map(
      (width) => new Intl.DateTimeFormat(locale, { weekday: width, day: "numeric", month: width }),
    ),
  );
  // Steps of 15 days reach every month and every weekday.
  const dates = Array.from({ length: 25 }, (_, step) => new Date(2000, 0, 1 + step * 15));
  return new Set(
    formats.flatMap((format) =>
      dates.flatMap(
        (date) =>
          format
            .format(date)
            .toLowerCase()
            .match(/\p{L}+/gu) ?? [],
      ),
    ),
  );
}

/** A text with its figures, dates and tokens left open: "Updated Monday at 9:05" gives "Updated * at #:#". */
function templateOf(text: string, dateWords: Set<string>): string {
  return literal(text)
    .replace(/\b(?=\w*[a-z]\d)(?=\w*\d[a-z])\w{6,}/gi, "*")
    .replace(/\p{L}+/gu, (word) =>
      TIME_WORDS.test(word) || /^[AP]M$/.test(word) || dateWords.has(word.toLowerCase()) ? "*" : word,
    )
    .replace(/\d+(?:[.,]\d+)*/g, "#");
}

/** The words that introduce a value, as in "Visitors: 17". */
function leadOf(text: string): string | undefined {
  const lead = (/^(?:\D|\d+(?=:? \D|: ))*?\p{L}[^:]*:(?!\d)/u.exec(text) ?? /^\D*\p{L}\D*(?= \S*\d)/u.exec(text))?.[0];
  return lead && lead.length <= MAX_ANCHOR_LENGTH ? `${literal(lead)}*` : undefined;
}

function labelOf(element: Element | undefined, isLabel = false): string | undefined {
  const text = element ? wordsOf(element) : "";
  const fits = text.length <= MAX_ANCHOR_LENGTH && /\p{L}/u.test(text);
  return fits && (isLabel || LABEL.test(element!.name) || text.endsWith(":"))
    ? withText(element!, literal(text))
    : undefined;
}

/** Selectors for the target through the words around it: a label beside it, or the title of its card. */
function* byLabels(target: Element): Generator<string> {
  let paths = stepsOf(target);
  let inner = target;
  for (let level = 0; level < MAX_LEVELS && inner.parent; level++, inner = inner.parent) {
    const { parent } = inner;
    const siblings = childrenOf(parent);
    const before = siblings.slice(0, siblings.indexOf(inner)).slice(-MAX_LEVELS);
    const lead = typeof parent.children[0] === "string" && parent.children[0].trim() && leadOf(wordsOf(parent));
    const first = siblings[0] === inner ? undefined : siblings[0];
    const title = labelOf(first, parent.name !== "body" && siblings.length <= MAX_LEVELS);
    const label = labelOf(before.at(-1));
    const anchors = [
      lead && `${withText(parent, lead)} >`,
      label && `${label} +`,
      title && (namesOf(inner).length > 0 || siblings.length === 2) && `${title} ~`,
    ];
    for (const anchor of anchors) if (anchor) yield* paths.map((path) => `${anchor} ${path}`);
    paths = paths.map((path) => `${tagOf(parent)} > ${path}`);
  }
}

export function* byAncestors(target: Element, steps: string[]): Generator<string> {
  for (let ancestor = target.parent; ancestor; ancestor = ancestor.parent) {
    for (const name of namesOf(ancestor)) if (name !== "body") yield* steps.map((step) => `${name} ${step}`);
  }
}

export function* byPosition(target: Element): Generator<string> {
  let path = "";
  for (let element: Element = target; element.parent; element = element.parent) {
    const place =
      childrenOf(element.parent)
        .filter(({ name }) => name === element.name)
        .indexOf(element) + 1;
    path = `${tagOf(element)}:nth-of-type(${place})${path && ` > ${path}`}`;
    for (const name of namesOf(element.parent)) yield `${name} > ${path}`;
  }
  yield path;
}

/**
 * A selector that matches `target` and nothing else, and still will when the page gains or loses other parts.
 * What is read may change all its words. What is ignored keeps them, so that nothing else is ever ignored in its stead.
 */
export function selectorFor(
  document: Document,
  target: Element,
  purpose: "read" | "ignore",
): { selector: string; isByPosition: boolean } {
  const text = wordsOf(target);
  const isOneLine = text === textOf(target);
  function* lasting(): Generator<string> {
    yield* namesOf(target);
    yield* byAncestors(target, namesOf(target));
    const opening = text.length > 2 * MAX_ANCHOR_LENGTH ? text.slice(0, MAX_ANCHOR_LENGTH).replace(/\S*$/, "*") : text;
    const template =
      purpose === "ignore" && (isOneLine || opening === text) ? templateOf(opening, dateWordsOf(document)) : "";
    const own = (template.includes("#") ? template : isOneLine ? leadOf(text) : "") ?? "";
    const worded = own ? [withText(target, own)] : [];
    if (/\p{L}/u.test(own) || purpose === "ignore") yield* [...worded, ...byAncestors(target, worded)];
    const title = labelOf(childrenOf(target)[0]);
    if (title) yield* stepsOf(target).map((step) => `${step}:has(> ${title})`);
    yield* byLabels(target);
    if (/\p{L}/u.test(template)) yield withText(target, template);
    if (purpose === "read") yield* [...byAncestors(target, [tagOf(target)]), tagOf(target)];
  }
  const firstUnique = (selectors: Iterable<string>): string | undefined => {
    for (const selector of selectors) {
      const [first, second] = select(document, selector);
      if (first === target && !second) return selector;
    }
    return undefined;
  };
  const selector = firstUnique(lasting());
  return { selector: selector ?? firstUnique(byPosition(target)) ?? "body", isByPosition: !selector };
}
