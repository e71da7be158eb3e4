import type { Filter } from "../../watch/definition.ts";
import { isFeedAddress, type WatchSettings } from "../draft.ts";
import { pathsFor } from "../jq.ts";
import { type Fields, isFields, textOf } from "../loose.ts";
import { extractPattern, forJson, literal, REFERENCE, replacement, testPattern } from "../python-pattern.ts";
import { narrowed, selectionOf } from "./selection.ts";

/** One of a job's filters. `options.value` is what was given with no option's name. */
export interface Stage {
  name: string;
  options: Fields;
}

/** Takes the list, and the old form of one text such as `css:h1,html2text`. */
export function stagesOf(given: unknown): Stage[] {
  const entries =
    typeof given === "string"
      ? given.split(",").map((stage) => stage.trim().split(/:(.*)/s))
      : [given ?? []].flat().map((stage) => (isFields(stage) ? (Object.entries(stage)[0] ?? []) : [stage]));
  return entries.flatMap(([name, value]) => {
    const plain = /^grepi?$/.test(textOf(name)) ? { re: value } : { value };
    return textOf(name) ? { name: textOf(name), options: isFields(value) ? value : plain } : [];
  });
}

const linePattern = ({ re, text, value }: Fields): string =>
  re ? testPattern(textOf(re)) : literal(textOf(text ?? value));

function findAll({ pattern, value, repl }: Fields): Filter {
  const groups = [...textOf(repl).matchAll(REFERENCE)].map(([, name, number]) => name ?? number);
  const wanted = (number: number, name?: string): boolean =>
    !groups.includes("0") && (groups.includes(String(number)) || groups.includes(name));
  return { extract: extractPattern(textOf(pattern ?? value), "", wanted) };
}

/** With a separator, these work on its parts as on lines. */
const byParts =
  (filter: Filter) =>
  ({ separator, value }: Fields): Filter[] => {
    const between = literal(textOf(separator ?? value).trim());
    return between ? [{ replace: between, with: "\n" }, filter] : [filter];
  };

const EDITS = new Map<string, (options: Fields) => Filter | Filter[]>(
  Object.entries({
    grep: (options: Fields) => ({ keep: linePattern(options) }),
    keep_lines_containing: (options: Fields) => ({ keep: linePattern(options) }),
    grepi: (options: Fields) => ({ ignore: linePattern(options) }),
    delete_lines_containing: (options: Fields) => ({ ignore: linePattern(options) }),
    "re.sub": ({ pattern, value, repl }: Fields) => replacement(textOf(pattern ?? value), textOf(repl)),
    "re.findall": findAll,
    sort: byParts("sort"),
    "remove-duplicate-lines": byParts("unique"),
    remove_duplicates: byParts("unique"),
    remove_repeated: byParts("unique"),
  }),
);

/** These change how a text looks, and not whether it has changed. */
const OF_LOOKS =
  /^(strip|striplines|reverse|sha1sum|sha256sum|hexdump|beautify|pretty-xml|format-xml|absolute_links|base64|ascii85)$/;
/** Vortal reads these kinds of file by itself. */
const OF_FILES = /^(pdf2text|pypdf|format-json|jsontoyaml|jq)$/;
const STRIP_TAGS: Filter = { replace: "<[^>]*>", with: "" };

/** The lines that these make, for which the patterns after them were written. */
const LAYOUTS = new Map<string, Filter>([
  ["pretty-xml", { replace: "><", with: ">\n<" }],
  ["format-xml", { replace: "><", with: ">\n<" }],
  ["beautify", { replace: "<[^>]*>", with: "\n$&\n" }],
]);

function inJson(filter: Filter): Filter {
  if (typeof filter === "string") return filter;
  return Object.fromEntries(
    Object.entries(filter).map(([key, text]) => [key, key === "with" ? text : forJson(text)]),
  ) as Filter;
}

/**
 * urlwatch compares markup until html2text. By default that only strips the tags, so patterns that follow were written
 * for the markup's own lines. Vortal then does the same, and otherwise reads the visible text.
 */
function readsMarkup(stages: Stage[], url: string): boolean {
  const at = stages.findIndex(({ name }) => name === "html2text");
  if (at < 0) {
    const isFile = stages.length === 0 && (isFeedAddress(url) || /\.(json|pdf|csv|xlsx?|docx?)($|\?)/i.test(url));
    return !isFile && !stages.some(({ name }) => OF_FILES.test(name));
  }
  const { method, value } = stages[at]!.options;
  const hasPattern = ({ name }: Stage): boolean => /^(grepi?|re\.\w+)$/.test(name);
  const stripsTags = /^(re|strip_tags|)$/.test(textOf(method ?? value));
  const picksUnseen = (stage: Stage): boolean => {
    const { css, xpath } = selectionOf(stage) ?? {};
    return /(^|[\s>,/])(script|style|noscript|template)\b(?!-)/.test(css ?? xpath ?? "");
  };
  return (
    (stripsTags && stages.some(picksUnseen)) ||
    stages.slice(0, at).some((stage) => hasPattern(stage) || stage.name.endsWith("_containing")) ||
    (stripsTags && stages.some(hasPattern))
  );
}

/** What a job reads. */
export function readingOf(stages: Stage[], url: string, notes: string[]): WatchSettings {
  const isMarkup = readsMarkup(stages, url);
  const isJson = stages.some(({ name }) => name === "jq" || name === "format-json");
  const filters: Filter[] = [];
  let reading: WatchSettings = { text: isMarkup ? "source" : undefined };
  for (const stage of stages) {
    const { name, options } = stage;
    const [selection, edit] = [selectionOf(stage), EDITS.get(name)];
    if ((selection || name === "jq") && filters.length > 0)
      notes.push(`Its filter ${name} is applied before the filters of lines.`);
    if (selection) {
      reading = { ...reading, ...narrowed(reading, selection, notes) };
      if (options.sort) filters.push("sort");
    } else if (edit) filters.push(...[edit(options)].flat());
    else if (isMarkup && LAYOUTS.has(name)) filters.push(LAYOUTS.get(name)!);
    else if (name === "jq") reading.json = pathsFor(textOf(options.query ?? options.value), notes, reading.json?.[0]);
    else if (name === "html2text") {
      if (isMarkup) filters.push(STRIP_TAGS);
      else if (/^(py)?html2text$/.test(textOf(options.method ?? options.value)) && !options.ignore_links)
        reading.links = true;
    } else if (!OF_LOOKS.test(name) && !OF_FILES.test(name)) {
      // Those that follow were written for its output, and might let nothing through.
      const why = /^(shellpipe|execute)$/.test(name) ? ", since Vortal runs no command" : "";
      const shown = /^[\w.-]{1,40}$/.test(name) ? name : "of an unknown name";
      notes.push(`Its filter ${shown}${stage === stages.at(-1) ? " is" : " and those after it are"} left out${why}.`);
      break;
    }
  }
  return { ...reading, filters: isJson ? filters.map(inJson) : filters };
}
