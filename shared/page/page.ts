import { languageOf } from "../text/language.ts";
import { type LinkText, linkTextsOf } from "./link-texts.ts";
import { type Passage, passagesOf } from "./passages.ts";
import type { Section } from "./sections.ts";

/** A paragraph, heading, list item or table row. */
export interface Block {
  text: string;
  heading: boolean;
  /** Part of the page's content, rather than of its menus, banners and footers. */
  main: boolean;
}

export interface Link {
  /** Normalised, and so without a password. */
  url: string;
  /** As it is written, if it may hold one. */
  withLogin?: string;
  text: string;
  /** The index of the block that the link stands in. It is past the last block if no text follows. */
  block: number;
}

/** An index stores a type by its place here, so new ones go last. */
export const PAGE_TYPES = [
  "other",
  "company",
  "paper",
  "resource",
  "shop",
  "news",
  "docs",
  "forum",
  "listing",
] as const;
export type PageType = (typeof PAGE_TYPES)[number];

/** What a crawl and an index need of a document. */
export interface Page {
  title: string;
  blocks: Block[];
  sections?: Section[];
  /** Those that may be followed, in the page's order. */
  links: Link[];
  type: PageType;
  /** As the page declares it, such as "en-GB". */
  language?: string;
  /** As YYYY-MM-DD. */
  published?: string;
  canonical?: string;
  /** Where a prompt meta refresh leads. */
  refresh?: string;
  feeds: string[];
  noindex: boolean;
}

/** What a search engine keeps of a page. Blocks are a line each. */
export interface Content {
  title: string;
  /** The main text. */
  text: string;
  /** Absent from what format 1 stored. */
  passages?: Passage[];
  links?: LinkText[];
  /** All other text. */
  aside: string;
  type: PageType;
  published?: string;
  /** A primary subtag, such as "de". */
  language?: string;
}

export function contentOf(page: Page): Content {
  const { title, blocks, sections = [], type, published, language } = page;
  const passages = passagesOf(blocks, sections);
  const lines = (wanted: (block: Block) => boolean): string =>
    blocks
      .filter(wanted)
      .map((block) => block.text)
      .join("\n");
  const text = lines((block) => block.main);
  return {
    title,
    text,
    passages,
    links: page.links.length > 0 ? linkTextsOf(page.links, blocks, passages) : undefined,
    aside: lines((block) => !block.main),
    type,
    published,
    language: languageOf(text || title, language),
  };
}
