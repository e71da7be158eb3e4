import { textOfHtml } from "../../page/feed.ts";
import { tidy } from "../../page/layout.ts";
import { withoutTracking } from "../../text/url.ts";
import type { ItemsDefinition } from "../definition.ts";
import { compilePath, isFields, jsonLines, selectJson } from "../read/json.ts";
import type { Item } from "./item.ts";

type Part = "id" | "title" | "link" | "text" | "date";

/** The names that APIs give each part, the surest first, in lower case and without punctuation. */
const NAMES: Record<Part, RegExp[]> = {
  id: [/^id$/, /^(uu|gu|u|object)id$/],
  title: [/^title$/, /^(headline|subject)$/, /^name$/, /(title|tagname)$/],
  link: [/^(html|web)url$/, /^(url|link|permalink|href)$/, /^(?!.*(image|avatar|logo|icon|thumb)).*(url|link)$/],
  text: [/^content(text|html)?$/, /^(body|text|description)$/, /^(summary|excerpt|abstract)$/],
  date: [/^(date(published)?|(published|created)(at)?)$/],
};

/** WordPress wraps each text as `{rendered}`. */
function plainOf(node: unknown): string | undefined {
  if (isFields(node)) return typeof node.rendered === "string" ? textOfHtml(node.rendered) : undefined;
  return typeof node === "string" || typeof node === "number" ? String(node).trim() || undefined : undefined;
}

function itemOf(node: unknown, base: string, given: Partial<Record<Part, string>>): Item {
  if (!isFields(node)) {
    const text = jsonLines(node).join(", ");
    return { title: given.title ?? "", text, id: given.id, url: withoutTracking(given.link ?? text) };
  }
  const unused = new Map(Object.keys(node).map((key) => [key, key.toLowerCase().replace(/[^a-z]/g, "")]));
  const take = (part: Part): string | undefined => {
    if (part in given) return given[part];
    for (const name of NAMES[part]) {
      for (const [key, plainKey] of unused) {
        const text = name.test(plainKey) ? plainOf(node[key]) : undefined;
        if (text && unused.delete(key)) return text;
      }
    }
    return undefined;
  };
  const [id, title = "", link, body, date] = [take("id"), take("title"), take("link"), take("text"), take("date")];
  const others = (): string =>
    jsonLines(Object.fromEntries([...unused.keys()].map((key) => [key, node[key]]))).join("\n");
  const isHtml = body !== undefined && (body === node.content_html || /^<\w[^>]*>|<\/(p|a|div|li)>/.test(body));
  const text = isHtml ? textOfHtml(body) : (body?.replace(/\s*\n\s*/g, "\n") ?? (unused.size > 0 ? others() : ""));
  return { id, title: tidy(title), url: link && withoutTracking(link, base), text, date };
}

/** The items at a path, which may name their array or its elements. Undefined if not even an empty array is there. */
export async function recordsOf(root: unknown, base: string, wanted: ItemsDefinition): Promise<Item[] | undefined> {
  const found = (await compilePath(wanted.json!)).query(root as never);
  const matches: unknown[] = found.values();
  const list = /^(.*?)\.?\[(?:\*?|\?.*)\]$/.exec(wanted.json!)?.[1];
  if (matches.length === 0)
    return list !== undefined && (await selectJson(root, list)).some(Array.isArray) ? [] : undefined;
  // The members of an object, such as releases by version, go by their keys.
  const keys = /\*\]?$/.test(wanted.json!) ? found.locations().map((location) => location.at(-1)) : [];
  // An API's error, such as {"message": "Slow down"}, stands where its array was.
  const isMap = matches.length > 1 && matches.every(isFields);
  if (list !== undefined && typeof keys[0] === "string" && !isMap) return undefined;
  const isArray = list === undefined && keys.length === 0 && matches.length === 1 && Array.isArray(matches[0]);
  const nodes = isArray ? (matches[0] as unknown[]) : matches;
  const paths = await Promise.all(
    (["id", "title", "link"] as const)
      .filter((part) => wanted[part])
      .map(async (part) => [part, await compilePath(wanted[part]!)] as const),
  );
  return nodes.map((node, at) => {
    const given = Object.fromEntries(paths.map(([part, path]) => [part, plainOf(path.match(node as never)?.value)]));
    const [item, key] = [itemOf(node, base, given), keys[at]];
    return typeof key === "string" ? { ...item, id: item.id ?? item.url ?? key, title: item.title || key } : item;
  });
}
