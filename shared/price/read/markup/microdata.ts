import type { Element } from "../../../page/element.ts";
import type { PageText } from "../visible/page-text.ts";

type Item = Record<string, unknown[]>;

const LONGEST_VALUE = 300;

function propertyValue(page: PageText, element: Element, property: string): unknown {
  if (property === "name") return element.attribute("content") || page.textOf(element).slice(0, LONGEST_VALUE);
  const written = element.attribute("content") || element.attribute("href") || element.attribute("value");
  const isShort = page.sizeOf(element) < LONGEST_VALUE;
  return written ?? { shown: isShort ? page.text.slice(page.startOf(element), page.endOf(element)) : "" };
}

/** Microdata and RDFa items, in the shape of JSON-LD. Properties outside any item make one product of their own. */
export function microdataOf(page: PageText): unknown[] {
  const items = new Map<Element, Item>();
  const loose: Item = { "@type": ["Product"] };
  const roots: Item[] = [];
  for (const element of page.elements) {
    const properties = element.attribute("itemprop") ?? element.attribute("property");
    const type = element.attribute("itemtype") ?? element.attribute("typeof");
    const item: Item | undefined = type === undefined ? undefined : { "@type": [type] };
    if (item) items.set(element, item);
    if (properties === undefined) {
      if (item) roots.push(item);
      continue;
    }
    const scope = page.ancestry(element.parent).find((ancestor) => items.has(ancestor));
    const owner = scope ? items.get(scope)! : loose;
    for (const property of properties.split(/\s+/)) {
      const name = property.replace(/^schema:/, "");
      const value = item ?? propertyValue(page, element, name);
      if (Object.hasOwn(owner, name)) owner[name]!.push(value);
      else if (name !== "__proto__") owner[name] = [value];
    }
  }
  return [...roots, loose];
}
