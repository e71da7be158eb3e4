import { type Fields, textOf, textsOf } from "../loose.ts";
import { forJson, literal, testPattern } from "../python-pattern.ts";

/** One watch of changedetection.io, with all else that decides what it does. */
export interface Source {
  watch: Fields;
  tags: Fields[];
  /** The three groups of global settings. */
  application: Fields;
  requests: Fields;
  headers: Fields;
  /** The watch's headers.txt and restock_diff.json. */
  headersFile: string;
  restock: unknown;
  notes: string[];
}

/** A list of the watch, with its tags' entries and the global ones. */
export function merged({ watch, tags, application }: Source, list: string): string[] {
  return [...new Set([watch[list], ...tags.map((tag) => tag[list]), application[`global_${list}`]].flatMap(textsOf))];
}

/** What its page was at the last check. Empty if it has had none. */
export const contentTypeOf = ({ watch }: Source): string => textOf(watch["content-type"] ?? watch.content_type);

export const JSON_FILTER = /^(json|jq|jqraw):/;

function readsJson(source: Source): boolean {
  const type = contentTypeOf(source);
  const hasPath = merged(source, "include_filters").some((filter) => JSON_FILTER.test(filter));
  return (
    type.includes("json") ||
    (!type && /\.json($|\?)/.test(textOf(source.watch.url))) ||
    (hasPath && !type.includes("html"))
  );
}

/** An entry of a list of texts is `/pattern/flags` or plain words. Letter case counts only with flags that lack `i`. */
export function patternIn(
  source: Source,
  entry: string,
  convert: (pattern: string, flags: string) => string = testPattern,
): string {
  const [, pattern = literal(entry), flags] = /^\/(.*)\/([a-z]*)$/is.exec(entry) ?? [];
  const converted = convert(pattern, flags || "i");
  return readsJson(source) ? forJson(converted) : converted;
}
