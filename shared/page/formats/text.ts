import type { Tree } from "../document.ts";
import { TreeBuilder } from "../markup/tree-builder.ts";

/** A paragraph for each line. */
export function parseLines(text: string): Tree {
  const tree = new TreeBuilder();
  for (const line of text.split(/[\r\n]+/)) tree.add("p", line);
  return tree.finish();
}
