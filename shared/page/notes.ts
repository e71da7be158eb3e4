import type { Attributes } from "./attributes.ts";
import { dateOf } from "./date.ts";

const FEED_TYPES = /^application\/(rss\+xml|atom\+xml|feed\+json)/i;
const PUBLICATION_NAMES =
  /^(\w+[:.])*(date_?published|published(_time|_date|_at)?|pub(lish|lication)?[-_]?date|issued|created|date|citation_(publication_)?date|parsely-pub-date)$/;
const LONGEST_VALUE = 2200;

/** What a page says about itself in `meta`, `link` and `base` elements, microdata and JSON-LD. */
export class Notes {
  base: string | undefined;
  canonical: string | undefined;
  refresh: string | undefined;
  published: string | undefined;
  robots = "";
  readonly feeds: string[] = [];
  /** In lower case: the types of schema.org, "og:" and Open Graph's type, and the names of meta elements and properties. */
  readonly declared = new Set<string>();

  readMeta(attributes: Attributes, isSeen: boolean): void {
    const content = attributes.get("content")?.slice(0, LONGEST_VALUE) ?? "";
    const name = (attributes.get("property") ?? attributes.get("name"))?.slice(0, 60).toLowerCase();
    if (name) this.declared.add(name === "og:type" ? `og:${content.toLowerCase().replace(/^og:/, "")}` : name);
    if (name === "robots" || name === "vortal") this.robots += ` ${content}`;
    else if (name && PUBLICATION_NAMES.test(name)) this.published ??= dateOf(content.slice(0, 60));
    else if (isSeen && attributes.get("http-equiv")?.toLowerCase() === "refresh") {
      this.refresh ??= /^[\d.\s]*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(content)?.[1];
    }
  }

  readRelation(attributes: Attributes): void {
    const rel = attributes.get("rel") ?? "";
    if (/\bcanonical\b/i.test(rel)) this.canonical ??= attributes.get("href");
    else if (/\balternate\b/i.test(rel) && FEED_TYPES.test(attributes.get("type") ?? "")) {
      const href = attributes.get("href");
      if (href) this.feeds.push(href);
    }
  }

  readMicrodata(attributes: Attributes): void {
    const type = attributes.get("itemtype");
    if (type) this.declared.add(type.slice(type.lastIndexOf("/") + 1).toLowerCase());
    const property = attributes.get("itemprop");
    if (property === "price") this.declared.add(property);
    else if (property?.includes("datePublished")) {
      this.published ??= dateOf((attributes.get("content") ?? attributes.get("datetime") ?? "").slice(0, 60));
    }
  }

  /** Scanned rather than parsed: much of it is not valid JSON. */
  readLinkedData(json: string): void {
    for (const [, name, value] of json.matchAll(/"(@type|datePublished)"\s*:[\s[]*"([^"]{1,60})"/g)) {
      if (name === "@type") this.declared.add(value!.slice(value!.lastIndexOf("/") + 1).toLowerCase());
      else this.published ??= dateOf(value!);
    }
  }
}
