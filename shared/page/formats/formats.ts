import type { Document, RawPage, Tree } from "../document.ts";
import { parseMarkup } from "../markup/parse.ts";
import { htmlDocument, parseHtmlTree } from "./html.ts";
import { parsePdf } from "./pdf/pdf.ts";
import { parseLines } from "./text.ts";

export type FormatName = Document["format"];

export type Format = {
  /** The media types that name it. */
  types: RegExp;
  /** How a file of it starts, whatever its type says. */
  signature?: RegExp;
  /** Whether crawls and `add` take it. The others are data, which is only watched. */
  isIndexed?: boolean;
} & (
  | { parseBytes(body: Uint8Array): Promise<Tree & { source?: string }> }
  | { parseText(source: string, selectors: readonly string[]): Tree | Promise<Tree> }
);

export const FORMATS: Record<FormatName, Format> = {
  pdf: { types: /^\w+\/(x-)?pdf/, signature: /^[^<\w]{0,32}%PDF-\d/, isIndexed: true, parseBytes: parsePdf },
  office: {
    types: /(office|open)document\.|\.macroenabled\./,
    signature: /^PK.{28}(\[Content_Types]|(_rels|docProps|word|xl|ppt)\/|mimetypeapplication\/vnd\.oasis)/s,
    isIndexed: true,
    parseBytes: async (body) => htmlDocument(await (await import("./office/office.ts")).officeToHtml(body)),
  },
  html: {
    types: /^(text\/html|application\/xhtml)/,
    signature: /^(\xef\xbb\xbf)?\s*<(!doctype html|html[\s>])/i,
    isIndexed: true,
    parseText: parseHtmlTree,
  },
  xml: { types: /[/+]xml$/, parseText: (source) => parseMarkup(source, true) },
  json: { types: /json/, parseText: parseLines },
  csv: { types: /csv|-separated-values/, parseText: parseLines },
  text: { types: /^text\/(plain|markdown)/, isIndexed: true, parseText: parseLines },
};

const NAMES = Object.keys(FORMATS) as FormatName[];
const SNIFFED_BYTES = 512;
/** Many servers send a file as bytes of no particular type. */
const UNSPECIFIC_TYPE = /^$|^(application|binary)\/(octet-stream|(force-|x-)?download)/;

const mediaType = (contentType: string): string => contentType.split(";", 1)[0]!.trim().toLowerCase();

function formatOfType(contentType: string): FormatName | undefined {
  const type = mediaType(contentType);
  return NAMES.find((name) => FORMATS[name].types.test(type));
}

/** By its first bytes, else by its type, else by whether it looks like text. Undefined for any other file. */
export function formatOf({ type, body }: RawPage): FormatName | undefined {
  const start = Buffer.from(body.subarray(0, SNIFFED_BYTES)).toString("latin1");
  const known = NAMES.find((name) => FORMATS[name].signature?.test(start)) ?? formatOfType(type);
  if (known) return known;
  const isUtf16 = /^(\xff\xfe|\xfe\xff)/.test(start);
  if (/^\s*(image|audio|video)\//i.test(type) || (start.includes("\0") && !isUtf16)) return undefined;
  return type === "" && /<[a-z!]/i.test(start.replaceAll("\0", "")) ? "html" : "text";
}

/** Whether a body of this type is worth fetching for an index. */
export function isReadable(contentType: string): boolean {
  const name = formatOfType(contentType);
  return name ? FORMATS[name].isIndexed === true : UNSPECIFIC_TYPE.test(mediaType(contentType));
}

/** Text under any other type is code or data, such as a style sheet. */
export function isIndexed(raw: RawPage): boolean {
  const name = formatOf(raw);
  if (!name || !FORMATS[name].isIndexed) return false;
  return name !== "text" || raw.type === "" || formatOfType(raw.type) === "text";
}
