import { type Box, lineage, type Outline, sizeOf } from "../outline.ts";

type Item = Record<string, unknown[]>;

const LONGEST_VALUE = 300;

const typeOf = ({ attributes }: Box): string | undefined => attributes.get("itemtype") ?? attributes.get("typeof");

/** Microdata and RDFa items, in the shape of JSON-LD. Properties outside any item make one product of their own. */
export function microdataOf(outline: Outline): unknown[] {
  const items = new Map<Box, Item>();
  const loose: Item = { "@type": ["Product"] };
  const roots: Item[] = [];
  for (const box of outline.boxes) {
    const { attributes } = box;
    const properties = attributes.get("itemprop") ?? attributes.get("property");
    const type = typeOf(box);
    if (properties === undefined && type === undefined) continue;
    const item: Item | undefined = type === undefined ? undefined : { "@type": [type] };
    if (item) items.set(box, item);
    if (properties === undefined) {
      roots.push(item!);
      continue;
    }
    let owner = loose;
    for (const ancestor of lineage(box.parent)) {
      if (!items.has(ancestor)) continue;
      owner = items.get(ancestor)!;
      break;
    }
    const written = attributes.get("content") || attributes.get("href") || attributes.get("value");
    const shown = sizeOf(box) < LONGEST_VALUE ? outline.text.slice(box.start, box.end) : "";
    for (const property of properties.split(/\s+/)) {
      const name = property.replace(/^schema:/, "");
      const value =
        item ??
        (name === "name"
          ? attributes.get("content") || outline.textOf(box).slice(0, LONGEST_VALUE)
          : (written ?? { shown }));
      if (Object.hasOwn(owner, name)) owner[name]!.push(value);
      else if (name !== "__proto__") owner[name] = [value];
    }
  }
  return [...roots, loose];
}
