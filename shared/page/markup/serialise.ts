import { type Element, isElement } from "../element.ts";

export const escaped = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");

/** A node written as markup again, without the elements in `omit`. */
export function markupOf(node: Element | string, omit?: ReadonlySet<Element>): string {
  if (!isElement(node)) return node.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  if (omit?.has(node)) return "";
  const { name, attributes, children, parent, tag } = node;
  const isCode = name === "script" || name === "style";
  const inner = children.map((child) => (isCode && !isElement(child) ? child : markupOf(child, omit))).join("");
  if (!parent) return inner;
  const written = attributes.map((text, at) => (at % 2 === 0 ? ` ${text}` : `="${escaped(text)}"`)).join("");
  return `<${name}${written}>${tag.isVoid ? "" : `${inner}</${name}>`}`;
}
