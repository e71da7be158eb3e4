import type { Document } from "../../page/document.ts";
import type { Element } from "../../page/element.ts";
import type { ValueDefinition } from "../definition.ts";
import { isWithin } from "../read/grid.ts";
import { type Viewed, viewOf } from "../read/view.ts";
import { cellAt } from "./pick/cell.ts";
import { ALL, KIND, PATH, readPreview } from "./preview.ts";

/** An element of a copy, by the number that it carries, and what a draft makes of it. */
export interface Mark {
  number: number;
  as: "read" | "item" | "ignored";
}

type Found = Record<Mark["as"], Element[]>;

const NUMBER = "data-vortal-number";
/** Of each kind. More would only slow the page that draws them. */
const MAX_MARKS = 300;

/** A preview of JSON or XML is not the document itself, so it knows only the paths that a pick in it gives. */
function byPaths({ elements }: Document, { xpath, json = [], ignore, values, items }: Viewed): Found {
  const having = (attribute: string, paths: (string | undefined | false)[]): Element[] =>
    elements.filter((element) => element.attribute(attribute) && paths.includes(element.attribute(attribute)));
  return {
    read: having(PATH, [xpath, ...json, ...Object.values(values).map((value) => value.json ?? value.xpath)]),
    item: having(ALL, [items && (items.json ?? items.xpath)]),
    ignored: having(PATH, ignore),
  };
}

async function bySettings(document: Document, draft: Viewed): Promise<Found> {
  const view = await viewOf(document, draft);
  async function elementsOf({ css, xpath, row, column = "first", table }: ValueDefinition): Promise<Element[]> {
    if (row !== undefined) return [cellAt(await view.grids({ table }), row, column) ?? []].flat();
    if (xpath) return view.selectByXPath(xpath).map(({ element }) => element);
    return css ? view.select(css) : [];
  }
  const regions = new Set(view.regions.map(({ element }) => element));
  const values = await Promise.all(Object.values(draft.values).map(elementsOf));
  return {
    read: [...(draft.css || draft.xpath ? regions : []), ...values.flat()],
    item: (await elementsOf(draft.items || {})).filter((element) => isWithin(element, regions)),
    ignored: [...view.ignored],
  };
}

/** What a draft reads and ignores in a copy of its page. */
export async function marksIn(html: string, draft: Viewed): Promise<Mark[]> {
  const document = await readPreview(html);
  const hasPaths = document.elements.some((element) => /^(json|xpath)$/.test(element.attribute(KIND) ?? ""));
  const found = hasPaths ? byPaths(document, draft) : await bySettings(document, draft);
  return (["read", "item", "ignored"] as const).flatMap((as) =>
    found[as]
      .filter((element) => element.attribute(NUMBER) !== undefined)
      .slice(0, MAX_MARKS)
      .map((element) => ({ number: Number(element.attribute(NUMBER)), as })),
  );
}
