import type { CheerioAPI } from "cheerio";
import { decodeText } from "../text/decode.ts";
import { Refusal } from "../text/refusal.ts";

import { formatOf, parseHtml, type RawPage, readPage } from "./read.ts";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; base-uri 'none'";

/** What to serve a safe copy under. They stop all that the copy was cleaned of, a second time. */
export const SAFE_COPY_HEADERS = {
  "content-type": "text/html; charset=utf-8",
  "content-security-policy": `sandbox; ${POLICY}`,
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
};

const HEAD = `<meta charset="utf-8"><meta http-equiv="content-security-policy" content="${POLICY}">
<style>:where(a[data-href]) { color: LinkText; text-decoration: underline } iframe, embed, object { display: none }</style>`;

/** Their content is code, or is parsed by rules that a page can turn against whoever cleans it. */
const EMPTIED = new Set("script noscript iframe noembed noframes svg".split(" "));
/** Their text is written out as it is, so it must hold no tags. */
const RAW_TEXT = new Set(["style", "xmp", "plaintext"]);
const HARMLESS_ATTRIBUTE =
  /^(id|class|title|lang|dir|role|hidden|open|alt|name|type|value|label|for|placeholder|checked|selected|disabled|content|property|item(prop|type|scope)|datetime|media|start|scope|headers|(col|row)?span|width|height|v?align|border|cell(padding|spacing)|(bg)?color|size|face|(data|aria)-[\w-]+)$/;

/** Twice what a browser nests. A tree is written out by recursion, which a much deeper one would overflow. */
const DEEPEST_COPY = 1024;

type Root = ReturnType<CheerioAPI["root"]>[number];
type Node = Root["children"][number];

/** Escapes go first, since they could spell what is looked for. */
const inertCss = (css: string): string =>
  css.replace(/[\\<]/g, "").replace(/@import|(url|src|image|image-set)(?=\()/gi, "removed");

function inertAttributes(tag: string, given: Record<string, string>): Record<string, string> {
  const kept = Object.fromEntries(Object.entries(given).filter(([name]) => HARMLESS_ATTRIBUTE.test(name)));
  if (given.style) kept.style = inertCss(given.style);
  if (tag === "a" && given.href) kept["data-href"] = given.href;
  if (tag === "img" && /^data:image\/(png|gif|jpeg|webp);/.test(given.src ?? "")) kept.src = given.src!;
  // Such a form sends nothing anywhere.
  if (tag === "form") kept.method = "dialog";
  return kept;
}

function disarm($: CheerioAPI, node: Node): void {
  if (node.type === "comment") node.data = "";
  // The content of a template, which can become a shadow tree.
  if (node.type === "root") node.children = [];
  if (!("attribs" in node)) return;
  node.attribs = inertAttributes(node.name, node.attribs);
  if (EMPTIED.has(node.name)) node.children = [];
  else if (node.name === "math") $(node).text($(node).text());
  else if (RAW_TEXT.has(node.name)) {
    const text = $(node).text();
    $(node).text(node.name === "style" ? inertCss(text) : text.replaceAll("<", "‹"));
  }
}

function disarmTree($: CheerioAPI, node: Node, depth: number): void {
  if (depth > DEEPEST_COPY) throw new Refusal(`elements nested more than ${DEEPEST_COPY} deep`, "too-large");
  disarm($, node);
  if ("children" in node) for (const child of node.children) disarmTree($, child, depth + 1);
}

/**
 * A page that runs nothing and requests nothing. Elements are emptied, never removed, and keep their ids and classes,
 * so a selector made on the copy holds on the original. Throws a `Refusal` for a page past the reader's limits.
 */
export async function safeHtml(html: string): Promise<string> {
  // Building a tree takes quadratic time on what this refuses.
  parseHtml(html, "");
  const $ = (await import("cheerio")).load(html);
  for (const node of $.root()[0]!.children) disarmTree($, node, 1);
  $("head").append(HEAD);
  return $.html();
}

const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** Any readable document as inert HTML. A PDF or a text file gives its paragraphs. */
export async function safeCopy(raw: RawPage): Promise<string> {
  if (formatOf(raw) === "html") return safeHtml(decodeText(raw.body, raw.type));
  const { title, blocks } = await readPage(raw);
  const paragraphs = blocks.map(({ text }) => `<p>${escaped(text)}</p>`);
  return `<!doctype html><html><head>${HEAD}<title>${escaped(title)}</title></head><body>${paragraphs.join("\n")}</body></html>`;
}
