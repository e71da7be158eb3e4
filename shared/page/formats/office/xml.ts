import { escapeHtml } from "../../../text/escape.ts";
import { type Element, isElement, rawText } from "../../element.ts";

/** Programs choose their own prefixes, so names are compared without them. */
const localName = (name: string): string => name.slice(name.indexOf(":") + 1);

export const findAll = ({ elements, index, endIndex }: Element, name: string): Element[] =>
  elements.slice(index + 1, endIndex).filter((element) => localName(element.name) === name);

/** The element that a path of children's names leads to. */
export function childAt(parent: Element | undefined, ...[name, ...rest]: string[]): Element | undefined {
  if (!parent || !name) return parent;
  return childAt(
    parent.children.filter(isElement).find((child) => localName(child.name) === name),
    ...rest,
  );
}

/** Of attributes that differ only in their prefix, the last. */
export function attributeOf(element: Element | undefined, name: string): string | undefined {
  const at = element?.attributes.findLastIndex((each, place) => place % 2 === 0 && localName(each) === name) ?? -1;
  return at < 0 ? undefined : element!.attributes[at + 1];
}

/** By an element's name, its HTML. `inner` gives that of its children, which is all that an element with no rule has. */
export type Rules = Record<string, (element: Element, inner: () => string) => string>;

/** In Office's own formats only a `t` holds text, and in OpenDocument every element may. */
export function toHtml(element: Element, rules: Rules): string {
  const inner = (): string =>
    element.children
      .map((child) => (isElement(child) ? toHtml(child, rules) : rules.t ? "" : escapeHtml(child)))
      .join("");
  const name = localName(element.name);
  return Object.hasOwn(rules, name) ? rules[name]!(element, inner) : inner();
}

export function tag(name: string, html: string, attributes: Record<string, string | undefined> = {}): string {
  const written = Object.entries(attributes).map(([key, value]) => (value ? ` ${key}="${escapeHtml(value)}"` : ""));
  return `<${name}${written.join("")}>${html}</${name}>`;
}

export const omitted = (): string => "";
export const table = (rows: string): string => tag("table", tag("tbody", rows));

/** On one line, so that its row is one too. */
export const cell = (html: string, attributes?: Record<string, string | undefined>): string =>
  tag("td", html.replace(/<\/?(p|h\d|br)>/g, " "), attributes);

/** What Word, Excel and PowerPoint have in common. */
export const OFFICE_RULES: Rules = {
  t: (text) => escapeHtml(rawText(text)),
  p: (_, inner) => tag("p", inner()),
  br: () => "<br>",
  tab: () => " ",
  tbl: (_, inner) => table(inner()),
  tr: (_, inner) => tag("tr", inner()),
  // The same content again, for older programs.
  Fallback: omitted,
};
