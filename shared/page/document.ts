import type { Element } from "./element.ts";

export interface RawPage {
  /** What relative links are resolved against. Empty for a file. */
  url: string;
  /** The Content-Type, or empty if unknown. */
  type: string;
  body: Uint8Array;
  /** A character encoding that overrides the one that the page declares. */
  encoding?: string;
}

export interface Tree {
  /** Above the outermost elements. No selector matches it. */
  root: Element;
  /** In the order in which they open, from `root` on. */
  elements: Element[];
}

/**
 * What one parse gives, whatever the format. Text, links, sections, tables and metadata are functions of it, so each
 * costs nothing until it is asked for.
 */
export interface Document extends Tree {
  format: "pdf" | "office" | "html" | "xml" | "json" | "csv" | "text";
  url: string;
  /** The decoded text of the file. Empty for a PDF, and HTML for an office file. */
  source: string;
}

export const isHtml = ({ format }: Document): boolean => format === "html" || format === "office";
