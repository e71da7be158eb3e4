import type { Element } from "../../page/element.ts";
import type { Filter, WatchDefinition } from "../definition.ts";
import { compilePattern } from "./pattern.ts";

export interface Lines {
  text: string;
  /** The block that holds each line. Absent where the lines are not the page's own. */
  elements?: Element[];
}

export const filtersOf = ({
  filters = [],
  ignoreLines = [],
}: Pick<WatchDefinition, "filters" | "ignoreLines">): Filter[] => [
  ...filters,
  ...ignoreLines.map((ignore) => ({ ignore })),
];

export function patternOf(filter: Filter): string | undefined {
  if (typeof filter === "string") return undefined;
  return "replace" in filter ? filter.replace : Object.values(filter)[0];
}

function only({ text, elements }: Lines, isKept: (line: string) => boolean): Lines {
  const lines = text.split("\n");
  const kept = lines.map((line) => line.trim() !== "" && isKept(line));
  return { text: lines.filter((_, at) => kept[at]).join("\n"), elements: elements?.filter((_, at) => kept[at]) };
}

async function applied(lines: Lines, filter: Filter): Promise<Lines> {
  const { text, elements } = lines;
  if (filter === "sort") return { text: text.split("\n").sort().join("\n") };
  if (filter === "unique") {
    const seen = new Set<string>();
    return only(lines, (line) => seen.size < seen.add(line).size);
  }
  const pattern = await compilePattern(patternOf(filter)!);
  if ("keep" in filter) return only(lines, pattern.test);
  if ("ignore" in filter) return only(lines, (line) => !pattern.test(line));
  if ("extract" in filter) return only({ text: pattern.extract(text).join("\n") }, () => true);
  const replaced = pattern.replace(text, filter.with);
  const keepsLines = replaced.split("\n").length === elements?.length;
  return only({ text: replaced, elements: keepsLines ? elements : undefined }, () => true);
}

/** A text after each of the filters in turn. */
export async function filtered(lines: Lines, filters: Filter[]): Promise<Lines> {
  let result = lines;
  for (const filter of filters) result = await applied(result, filter);
  return result;
}
