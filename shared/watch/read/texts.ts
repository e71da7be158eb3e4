import type { Filter, WatchDefinition } from "../definition.ts";
import { identify, type KnownItem } from "../items/identity.ts";
import { type Item, listingOf } from "../items/item.ts";
import { itemsOf } from "../items/read.ts";
import { filtered, filtersOf, type Lines } from "./filters.ts";
import { jsonLines, selectJson } from "./json.ts";
import { linesOf, type View, type Viewed } from "./view.ts";

/** The settings that say what a watch reads. */
export type Wanted = Viewed &
  Pick<WatchDefinition, "text" | "links" | "filters" | "ignoreLines" | "pattern" | "decimal" | "encoding">;

/** Whether a pattern is matched against the page's text, for want of a selector, a cell or a path. */
const searchesText = ({ pattern, values }: Wanted): boolean =>
  Boolean(pattern) ||
  Object.values(values).some(({ css, xpath, row, json }) => !css && !xpath && !json && row === undefined);

/** The watched text, and the one that patterns are matched against. They differ for JSON and for a list. */
interface Texts {
  watched: Lines & { items?: KnownItem[] };
  searched: string;
  fault?: string;
}

async function partsOf(view: View, wanted: Wanted): Promise<Lines & { fault?: string }> {
  const { css, xpath, json } = wanted;
  if (json) {
    if (view.json === undefined) return { text: "", fault: "the answer is not JSON" };
    const found = await Promise.all(json.map((path) => selectJson(view.json, path)));
    const nodes = found.flat();
    if (nodes.length === 0) return { text: "", fault: `nothing is at ${json.join(" or ")}` };
    const hasObjects = nodes.length > 1 && nodes.some((node) => typeof node === "object");
    return { text: (hasObjects ? jsonLines(nodes) : nodes.flatMap((node) => jsonLines(node))).join("\n") };
  }
  if (view.regions.length === 0)
    return { text: "", fault: `nothing matches ${[css, xpath].filter(Boolean).join(" or ")}` };
  const lines = linesOf(view, wanted);
  return lines.text || css || xpath
    ? lines
    : { ...lines, fault: "the page has no text; if it needs scripts, set render: always" };
}

/** Filters edit each item's text. An item whose title is a line to ignore is left out whole. */
async function filteredItems(items: Item[], filters: Filter[]): Promise<Item[]> {
  if (filters.length === 0) return items;
  const ignoring = filters.filter((filter) => typeof filter === "object" && "ignore" in filter);
  const after = async (some: Filter[], text = ""): Promise<string> => (await filtered({ text }, some)).text;
  const kept: Item[] = [];
  for (const item of items) {
    if (!(await after(ignoring, item.title))) continue;
    const [text, wording] = [await after(filters, item.text), await after(filters, item.wording)];
    kept.push({ ...item, text, wording: wording || undefined });
  }
  return kept;
}

export async function textsOf(view: View, wanted: Wanted, withText: boolean): Promise<Texts> {
  const filters = filtersOf(wanted);
  const listed = withText ? await itemsOf(view, wanted) : undefined;
  const needsLines = (withText && listed === undefined) || searchesText(wanted) || view.regions.length === 0;
  const { fault, ...parts } = needsLines ? await partsOf(view, wanted) : { text: "", fault: undefined };
  const lines = await filtered(parts, filters);
  const searched = lines.text;
  if (typeof listed === "string") return { watched: { text: "" }, searched, fault: fault ?? listed };
  if (listed) {
    const items = identify(await filteredItems(listed, filters));
    return { watched: { text: listingOf(items), items }, searched };
  }
  // Patterns are matched against JSON as it is written, and it is compared field by field.
  const isWholeJson = view.json !== undefined && !wanted.css && !wanted.json && wanted.text !== "source";
  const watched = isWholeJson ? await filtered({ text: jsonLines(view.json).join("\n") }, filters) : lines;
  return { watched, searched, fault };
}
