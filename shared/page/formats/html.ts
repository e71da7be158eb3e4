import type { Document, Tree } from "../document.ts";
import { parseMarkup } from "../markup/parse.ts";
import { markHidden } from "../markup/visibility.ts";

/** Selectors that count on the place of an element, or on one that a browser adds. */
const STRUCTURAL = /[>+~:]|\b(html|head|body|tbody|colgroup)\b/i;

function withVisibility({ root, elements }: Tree): Tree {
  markHidden(elements);
  return { root, elements };
}

/** Selectors are made in browsers, so wherever it matters they run on the tree that a browser builds. */
export async function parseHtmlTree(html: string, selectors: readonly string[]): Promise<Tree> {
  const written = parseMarkup(html, false);
  if (selectors.every((css) => written.isWellNested && !STRUCTURAL.test(css))) return withVisibility(written);
  const { browserTree } = await import("../markup/browser-tree.ts");
  return withVisibility(browserTree(html, written));
}

/** For HTML that is text already. Throws a `Refusal` for a page past the limits. */
export const htmlDocument = (source: string, url = ""): Document => ({
  format: "html",
  url,
  source,
  ...withVisibility(parseMarkup(source, false)),
});
