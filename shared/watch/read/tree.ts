import type { CheerioAPI } from "cheerio";
import { LineWriter } from "./lines.ts";

/** As much of cheerio's nodes as is read here. */
export interface TreeNode {
  type: string;
  name?: string;
  data?: string;
  attribs?: Record<string, string>;
  children?: TreeNode[];
}

/** Selectors that count on the elements which a browser adds, such as tbody. */
const STRUCTURAL = /[>+~:]|\b(tbody|body|html)\b/;

/** The tree that a browser would build if the selectors can tell the difference, and a much quicker one if not. */
export async function parseTree(markup: string, xml: boolean, selectors: string[]): Promise<CheerioAPI> {
  const exact = !xml && selectors.some((selector) => STRUCTURAL.test(selector));
  const { load } = await (exact ? import("cheerio") : import("cheerio/slim"));
  return load(markup, { xml });
}

/** The text of the nodes, each on lines of its own. One that lies inside another is not repeated. */
export function textOf(nodes: TreeNode[], xml = false): string {
  const writer = new LineWriter(xml);
  const waiting = new Set(nodes);
  const walk = (node: TreeNode): void => {
    waiting.delete(node);
    if (node.type === "text") writer.ontext(node.data!);
    if (node.attribs) writer.onopentag(node.name!, node.attribs);
    for (const child of node.children ?? []) walk(child);
    if (node.attribs) writer.onclosetag(node.name!);
  };
  for (const node of waiting) {
    // Its children alone, so that a title or script which was asked for is read.
    for (const child of node.children ?? []) walk(child);
    writer.endLine();
  }
  return writer.finish();
}
