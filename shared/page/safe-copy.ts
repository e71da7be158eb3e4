import { type Document, isHtml, type RawPage } from "./document.ts";
import { layOut } from "./layout.ts";
import { escaped } from "./markup/serialise.ts";
import { tokenize } from "./markup/tokens.ts";
import { metadataOf } from "./metadata.ts";
import { readDocument } from "./read.ts";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; base-uri 'none'";

/** What to serve a safe copy under. They stop all that the copy was cleaned of, a second time. */
export const SAFE_COPY_HEADERS = {
  "content-type": "text/html; charset=utf-8",
  "content-security-policy": `sandbox; ${POLICY}`,
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
};

const HEAD = `<meta charset="utf-8"><meta http-equiv="content-security-policy" content="${POLICY}">
<style>:where(a[data-href]) { color: LinkText; text-decoration: underline } iframe, embed, object, svg * { display: none }</style>`;

/** Their content is code, or is not shown. */
const EMPTIED = new Set("script noscript iframe noembed noframes".split(" "));
const HARMLESS_ATTRIBUTE =
  /^(id|class|title|lang|dir|role|hidden|open|alt|name|type|value|label|for|placeholder|checked|selected|disabled|content|property|item(prop|type|scope)|datetime|media|start|scope|headers|(col|row)?span|width|height|v?align|border|cell(padding|spacing)|(bg)?color|size|face|(data|aria)-[\w-]+)$/;

/** A name and password in an address. */
const LOGIN = /(?<=\/\/)[^\s/?#]*@/g;

/** Escapes go first, since they could spell what is looked for. */
const inertCss = (css: string): string =>
  css
    .replace(/[\\<]/g, "")
    .replace(/&+([#a-z]?)/gi, (all, next: string) => next || all)
    .replace(/@import|(url|src|image|image-set)(?=\()/gi, "removed");

function inertAttribute(tag: string, name: string, value: string): string {
  const written = (as: string, text: string): string => ` ${as}="${escaped(text.replace(LOGIN, ""))}"`;
  if (name === "style") return written(name, inertCss(value));
  if (tag === "a" && name === "href") return written("data-href", value);
  const isPicture = tag === "img" && name === "src" && /^data:image\/(png|gif|jpeg|webp);/.test(value);
  return isPicture || HARMLESS_ATTRIBUTE.test(name) ? written(name, value) : "";
}

/**
 * Writes each tag again where it stood, so that a browser builds the same tree however sloppy the page is. Sanitising
 * libraries remove elements and write out a mended tree, and either moves what a selector counts on. Only harmless
 * attributes are written and no text holds a "<", so the result is inert in whatever context a browser reads it.
 */
function disarmed(html: string): string {
  let [doctype, copy] = ["", ""];
  let skipped: string | undefined;
  let drawings = 0;
  let hasBegun = false;
  tokenize(html, false, {
    doctype(declaration) {
      if (!hasBegun) doctype ||= `<!${declaration.replaceAll("<", "")}>`;
    },
    startTag(name, attributes, isSelfClosing) {
      if (skipped) return;
      hasBegun = true;
      // Such a form sends nothing anywhere.
      copy += name === "form" ? '<form method="dialog"' : `<${name}`;
      for (let at = 0; at < attributes.length; at += 2)
        copy += inertAttribute(name, attributes[at]!, attributes[at + 1]!);
      const isEmptied = EMPTIED.has(name) || name === "style";
      copy += isSelfClosing && !isEmptied ? "/>" : ">";
      if (name === "svg" && !isSelfClosing) drawings++;
      if (isEmptied && isSelfClosing && drawings > 0) copy += `</${name}>`;
      else if (isEmptied) skipped = name;
    },
    endTag(name) {
      if (skipped && name !== skipped) return;
      if (name === "svg" && drawings > 0) drawings--;
      copy += `</${name}>`;
      skipped = undefined;
    },
    text(text) {
      if (!skipped) copy += escaped(text);
      else if (skipped === "style" && drawings === 0) copy += inertCss(text).replace(LOGIN, "");
    },
    isInDrawing: () => drawings > 0,
  });
  return doctype + HEAD + copy;
}

/** A page of Vortal's own making, under the same policy. Its parts must be escaped already. */
export const inertPage = (title: string, body: string, style = ""): string =>
  `<!doctype html><html><head>${HEAD}${style}<title>${title}</title></head><body>${body}</body></html>`;

/**
 * A page that runs nothing and requests nothing, on which a selector finds what it does in the original. Any format but
 * HTML gives its paragraphs.
 */
export function copyOfDocument(document: Document): string {
  if (isHtml(document)) return disarmed(document.source);
  const paragraphs = layOut(document.root).blocks.map(({ text }) => `<p>${escaped(text)}</p>`);
  return inertPage(escaped(metadataOf(document).title), paragraphs.join("\n"));
}

/** Throws a `Refusal` for a document that cannot be read. */
export const safeCopy = async (raw: RawPage): Promise<string> => copyOfDocument(await readDocument(raw));
