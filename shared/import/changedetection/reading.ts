import type { Filter } from "../../watch/definition.ts";
import type { WatchSettings } from "../draft.ts";
import { pathsFor } from "../jq.ts";
import { textOf, textsOf } from "../loose.ts";
import { extractPattern, literal } from "../python-pattern.ts";
import { contentTypeOf, JSON_FILTER, merged, patternIn, type Source } from "./source.ts";

const XPATH = /^(xpath1?:|(?=\/))/;

const standard = (css: string): string => css.replaceAll(":-soup-contains(", ":contains(");

function jsonPathsOf(filter: string, { notes }: Source): string[] {
  const query = filter.replace(JSON_FILTER, "").trim();
  return filter.startsWith("json:") ? [query.replace(/ (&|\|) /g, " $1$1 ")] : pathsFor(query, notes);
}

/** On a web page a JSON filter reads the data in its scripts. The fields at the paths' ends are picked from those. */
function embeddedJson(paths: string[], { notes }: Source): WatchSettings {
  const fields = paths.map((path) => /\w+$/.exec(path)?.[0]);
  const xpath = '//script[contains(@type, "json")]/text()';
  notes.push("Its JSON filter is applied to the page's data by the fields' names alone.");
  const extract = String.raw`"(?:${fields.join("|")})"\s*:\s*("[^"]*"|\{[^}]*\}|\[[^\]]*\]|[^,}\s]+)`;
  return { xpath, filters: fields.every(Boolean) ? [{ extract }] : [] };
}

function partsOf(source: Source): WatchSettings {
  const filters = [...merged(source, "include_filters"), ...textsOf(source.watch.css_filter)];
  const json = filters.filter((filter) => JSON_FILTER.test(filter)).flatMap((filter) => jsonPathsOf(filter, source));
  const xpaths = filters.filter((filter) => XPATH.test(filter)).map((filter) => filter.replace(XPATH, ""));
  const css = filters.filter((filter) => !JSON_FILTER.test(filter) && !XPATH.test(filter));
  if (json.length > 0) return contentTypeOf(source).includes("html") ? embeddedJson(json, source) : { json };
  return { css: standard(css.join(", ")) || undefined, xpath: xpaths.join(" | ") || undefined };
}

/** A pattern that may span lines takes all of those lines with it. */
function ignoring(source: Source, entry: string): Filter {
  const pattern = patternIn(source, entry);
  const spansLines = /^\/.*\/[a-z]*s[a-z]*$|^\/.*\\n.*\/[a-z]*m[a-z]*$/s.test(entry);
  return spansLines ? { replace: `.*?(?:${pattern}).*`, with: "" } : { ignore: pattern };
}

/** What the watch reads, with its filters in the order that changedetection.io applies them. */
export function readingOf(source: Source): WatchSettings {
  const { watch, application } = source;
  const parts = partsOf(source);
  const ignored = merged(source, "ignore_text").map((entry) => ignoring(source, entry));
  const keep = merged(source, "extract_lines_containing").map((words) => patternIn(source, `/${literal(words)}/`));
  const extract = merged(source, "extract_text").map((entry) => patternIn(source, entry, extractPattern));
  const edits: Filter[] = [
    ...(keep.length > 0 ? [{ keep: keep.join("|") }] : []),
    ...(extract.length > 0 ? [{ extract: extract.join("|") }] : []),
    ...(watch.remove_duplicate_lines ? ["unique" as const] : []),
    ...(watch.sort_text_alphabetically ? ["sort" as const] : []),
  ];
  // A feed is still read as items where it has only lines to ignore.
  const ignoreLines = ignored.flatMap((filter) =>
    typeof filter === "object" && "ignore" in filter ? filter.ignore : [],
  );
  const onlyIgnores = !parts.filters && edits.length === 0 && ignoreLines.length === ignored.length;
  return {
    ...parts,
    ...(onlyIgnores ? { ignoreLines } : { filters: [...(parts.filters ?? []), ...ignored, ...edits] }),
    ignore: merged(source, "subtractive_selectors").map((selector) => standard(selector.replace(XPATH, ""))),
    text: textOf(watch.url).startsWith("source:") ? "source" : undefined,
    links: application.render_anchor_tag_content ? true : undefined,
  };
}
