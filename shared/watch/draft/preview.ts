import { type Document, isHtml, type RawPage } from "../../page/document.ts";
import { type Element, isElement } from "../../page/element.ts";
import { feedEntriesOf } from "../../page/feed.ts";
import { escaped } from "../../page/markup/serialise.ts";
import { readDocument } from "../../page/read.ts";
import { copyOfDocument, inertPage } from "../../page/safe-copy.ts";
import { clip } from "../../text/clip.ts";
import { shownItem, titled } from "../items/item.ts";
import { csvGrid } from "../read/csv.ts";
import { openDocument } from "../read/extract.ts";
import { isObject, parseJson } from "../read/json.ts";

/** Something to click on in place of a page. Where it is not the page's own markup, its elements say what they stand for. */
export interface Preview {
  kind: "page" | "table" | "json" | "feed" | "text";
  html: string;
}

/** The attributes by which they do: the preview's kind, an element's path, and the path of all that are like it. */
export const [KIND, PATH, ALL] = ["data-vortal-kind", "data-vortal-path", "data-vortal-all"];

/** Of one list or table, and of a whole preview. */
const MOST = { entries: 200, elements: 10_000, text: 500 };
/** The fields that name an object of an array, the surest first. */
const NAMING_FIELDS = [/^(symbol|ticker|code|sku|slug|key)$/i, /^(name|title|label)$/i, /^id$/i];

const STYLE = `<style>body { font: 15px/1.5 system-ui, sans-serif } td { border: 1px solid #ccc; padding: 2px 8px }
table { border-collapse: collapse } div div { margin-left: 1.5em } b { color: #555 } h2 { font-size: 1.1em }</style>`;

const marked = (name: string, path: string, all: string | undefined, inner: string): string =>
  `<${name} ${PATH}="${escaped(path)}"${all === undefined ? "" : ` ${ALL}="${escaped(all)}"`}>${inner}</${name}>`;
const shown = (text: string): string => escaped(clip(text, MOST.text));

/** The field that tells the objects of an array apart. In a dated array the newest is what is wanted, so places count. */
function namingFieldOf(array: unknown[]): string | undefined {
  const fields = isObject(array[0]) ? Object.keys(array[0]) : [];
  if (fields.some((field) => /^(published|created|date$)/i.test(field))) return undefined;
  const isOwn = (field: string): boolean =>
    new Set(array.flatMap((it) => (isObject(it) && !isObject(it[field]) ? (it[field] ?? []) : []))).size ===
    array.length;
  return NAMING_FIELDS.flatMap((name) => fields.filter((field) => name.test(field))).find(isOwn);
}

function jsonPreview(root: unknown): string {
  let left = MOST.elements;
  const written = (label: string, node: unknown, path: string, all?: string): string => {
    const head = label && `<b>${shown(label)}:</b> `;
    if (--left < 0) return "";
    if (!isObject(node)) return marked("div", path, all, head + shown(String(node)));
    const field = Array.isArray(node) ? namingFieldOf(node) : undefined;
    const inner = Array.isArray(node)
      ? node.slice(0, MOST.entries).map((child, at) => {
          const place = field ? `?@.${field}==${JSON.stringify(child[field])}` : at;
          return written(String(at + 1), child, `${path}[${place}]`, `${path}[*]`);
        })
      : Object.entries(node).map(([key, child]) =>
          written(key, child, path + (/^[a-z_]\w*$/i.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`)),
        );
    return marked("div", path, all, head + inner.join(""));
  };
  return written("", root, "$");
}

function xmlPreview(root: Element): string {
  let left = MOST.elements;
  const written = (parent: Element, path: string): string[] => {
    const children = parent.children.filter(isElement).slice(0, MOST.entries);
    return children.map((element) => {
      if (--left < 0) return "";
      const like = children.filter(({ name }) => name === element.name);
      const all = `${path}/${element.name}`;
      const own = like.length > 1 ? `${all}[${like.indexOf(element) + 1}]` : all;
      const attributes = element.attributes.flatMap((name, at, pairs) =>
        at % 2 === 0 && !name.startsWith("xmlns")
          ? marked("span", `${own}/@${name}`, undefined, ` ${shown(`${name}=${pairs[at + 1]}`)}`)
          : [],
      );
      const text = shown(element.children.filter((child) => !isElement(child)).join(""));
      const inner = `<b>${shown(element.name)}</b>${attributes.join("")} ${text}${written(element, own).join("")}`;
      return marked("div", own, like.length > 1 ? all : undefined, inner);
    });
  };
  return written(root, "").join("");
}

function feedPreview(document: Document): string | undefined {
  const entries = feedEntriesOf(document)?.slice(0, MOST.entries);
  const articles = entries
    ?.map(titled)
    .map(shownItem)
    .map(({ title, detail = "" }, at) => {
      const path = `(//item|//entry)[${at + 1}]`;
      return marked(
        "article",
        path,
        "",
        `${marked("h2", `${path}/title`, undefined, shown(title))}<p>${shown(detail)}</p>`,
      );
    });
  return articles && (articles.join("") || "<p>The feed has no items now.</p>");
}

async function tablePreview({ source }: Document): Promise<string> {
  const { rows } = await csvGrid(source);
  const first = rows.slice(0, Math.max(MOST.entries, MOST.elements / (rows[0]?.length ?? 1)));
  return `<table>${first.map((row) => `<tr>${row.map((cell) => `<td>${shown(cell)}</td>`).join("")}</tr>`).join("")}</table>`;
}

/** Throws a `Refusal` for a document that cannot be read. */
export async function previewOf(page: RawPage): Promise<Preview> {
  const document = await openDocument(page, { ignore: [], values: {}, encoding: page.encoding });
  const made = (kind: Preview["kind"], body: string, paths: string = kind): Preview => ({
    kind,
    html: inertPage("", `<main ${KIND}="${paths}">${body}</main>`, STYLE),
  });
  const json = /^\s*[[{]/.test(document.source) ? parseJson(document.source) : undefined;
  if (json !== undefined) return made("json", jsonPreview(json));
  if (isHtml(document)) return { kind: "page", html: copyOfDocument(document) };
  if (document.format === "xml") {
    const feed = feedPreview(document);
    return feed ? made("feed", feed, "xpath") : made("page", xmlPreview(document.root), "xpath");
  }
  if (document.format === "csv" || /\.[ct]sv$/i.test(URL.parse(page.url)?.pathname ?? ""))
    return made("table", await tablePreview(document));
  return { kind: "text", html: copyOfDocument(document).replace("<body>", `<body ${KIND}="text">`) };
}

/** A preview as the web app sends it back. The selector has it parsed as a browser does. */
export const readPreview = (html: string): Promise<Document> =>
  readDocument({ url: "", type: "text/html; charset=utf-8", body: Buffer.from(html) }, { selectors: ["body > *"] });
