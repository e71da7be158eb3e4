import { printable } from "./escape.ts";

export interface AtomEntry {
  id: string;
  title: string;
  link?: string;
  /** As RFC 3339 writes a time. */
  published?: string;
  updatedAt: number;
  content: { text: string } | { html: string };
}

export interface AtomFeed {
  id: string;
  title: string;
  /** The feed's own address. */
  url: string;
  entries: AtomEntry[];
}

export const ATOM_TYPE = "application/atom+xml; charset=utf-8";

/** Also drops the characters that XML cannot hold. */
export const escaped = (text: string): string =>
  printable(text)
    .replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "")
    .replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

export const element = (name: string, text: string): string => `<${name}>${escaped(text)}</${name}>`;
const updated = (at: number): string => element("updated", new Date(at).toISOString());

const entryOf = ({ id, title, link, published, updatedAt, content }: AtomEntry): string[] => [
  "<entry>",
  element("id", id),
  element("title", title),
  link ? `<link href="${escaped(link)}"/>` : "",
  published ? element("published", published) : "",
  updated(updatedAt),
  "html" in content ? `<content type="html">${escaped(content.html)}</content>` : element("content", content.text),
  "</entry>\n",
];

/** Not by feedsmith, which pads an id that holds "&" with white space. Atom forbids that. */
export const writeAtom = ({ id, title, url, entries }: AtomFeed): string =>
  [
    '<?xml version="1.0" encoding="utf-8"?>\n<feed xmlns="http://www.w3.org/2005/Atom">',
    element("id", id),
    element("title", title),
    `<link rel="self" href="${escaped(url)}"/>`,
    `<author>${element("name", "Vortal")}</author>`,
    updated(Math.max(0, ...entries.map(({ updatedAt }) => updatedAt))),
    "\n",
    ...entries.flatMap(entryOf),
    "</feed>\n",
  ].join("");
