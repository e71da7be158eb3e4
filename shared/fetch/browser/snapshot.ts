import type { Page } from "playwright-core";
import { RENDERED } from "../../page/shell.ts";

/** A page with less text than this outside its shadow trees is taken to be built of web components. */
const MAX_LIGHT_TEXT = 200;

/**
 * Works on a copy in a document that runs nothing. `<noscript>` goes, as the scripts have run. A router may have changed
 * the address, and then `<base>` keeps relative links right.
 */
const SNAPSHOT = `(url) => {
  const inert = document.implementation.createHTMLDocument();
  const flattened = (node) => {
    const copy = inert.importNode(node, false);
    const assigned = node.localName === "slot" ? node.assignedNodes({ flatten: true }) : [];
    for (const child of assigned.length ? assigned : (node.shadowRoot ?? node).childNodes) copy.append(flattened(child));
    return copy;
  };
  const isOfComponents = document.body?.innerText.length < ${MAX_LIGHT_TEXT};
  const root = isOfComponents ? flattened(document.documentElement) : inert.importNode(document.documentElement, true);
  for (const element of root.querySelectorAll("noscript")) element.replaceChildren();
  const add = (name, properties) => root.querySelector("head")?.append(Object.assign(inert.createElement(name), properties));
  add("meta", { name: "${RENDERED}", content: "yes" });
  if (location.href.split("#")[0] !== url.split("#")[0]) add("base", { href: document.baseURI });
  return (document.compatMode === "CSS1Compat" ? "<!DOCTYPE html>" : "") + root.outerHTML;
}`;

/** The HTML of a page as it now stands. `url` is the address that it will be known by. */
export async function snapshot(page: Page, url: string): Promise<Buffer> {
  const html = await page.evaluate<string>(`(${SNAPSHOT})(${JSON.stringify(url)})`);
  // A byte-order mark overrides whatever encoding the page or its user has named.
  return Buffer.from(`\ufeff${html}`);
}
