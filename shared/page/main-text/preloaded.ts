import type { Document } from "../document.ts";
import { rawText } from "../element.ts";
import { htmlDocument } from "../formats/html.ts";
import { SHORTEST_STORY } from "./measures.ts";
import type { Segments } from "./segments.ts";

const OPENS_JSON = /^\s*[[{]\s*["[{]/;
const PARAGRAPH = /<p>|\\u003cp(>|\\+u003e)/i;

/** The strings that are paragraphs of HTML. JSON is often held as a string within other JSON. */
function collect(json: string, found: Set<string>): void {
  if (!OPENS_JSON.test(json) || !PARAGRAPH.test(json)) return;
  try {
    JSON.parse(json, (_, value: unknown) => {
      if (typeof value !== "string") return;
      if (value.startsWith("<") && value.includes("<p>")) found.add(value);
      else collect(value, found);
    });
  } catch {
    // It was code that only starts like JSON.
  }
}

/** A page with next to no text, with the HTML that it carries as data for its script to show, as forums carry their posts. */
export function withPreloaded(document: Document, { layout }: Segments): Document {
  if (document.format !== "html" || layout.text.length >= SHORTEST_STORY) return document;
  const found = new Set<string>();
  for (const element of document.elements) {
    if (element.name === "script") collect(rawText(element), found);
    else for (const value of element.attributes) collect(value, found);
  }
  if (found.size === 0) return document;
  const posts = [...found].map((html) => `<div class="content">${html}</div>`);
  return htmlDocument(`${document.source}<main>${posts.join("")}</main>`, document.url);
}
