import type { Document, Tree } from "../document.ts";
import { parseMarkup } from "../markup/parse.ts";
import { markHidden } from "../markup/visibility.ts";

function withVisibility(tree: Tree): Tree {
  markHidden(tree.elements);
  return tree;
}

/** Selectors are made in browsers, so they run on the tree that a browser builds. */
export async function parseHtmlTree(html: string, selectors: readonly string[]): Promise<Tree> {
  if (selectors.length === 0) return withVisibility(parseMarkup(html, false));
  const { browserTree } = await import("../markup/browser-tree.ts");
  return withVisibility(browserTree(html));
}

/** For HTML that is text already. Throws a `Refusal` for a page past the limits. */
export const htmlDocument = (source: string, url = ""): Document => ({
  format: "html",
  url,
  source,
  ...withVisibility(parseMarkup(source, false)),
});
