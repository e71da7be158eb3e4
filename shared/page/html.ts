import { type Handler, Parser } from "htmlparser2";
import { Refusal } from "../text/refusal.ts";
import { normaliseUrl } from "../text/url.ts";
import { type Block, type Link, MAX_LINKS, type Page, tidy } from "./page.ts";

/** Browsers stop nesting at 512. Unclosed tags can take a real page past that, though never this far. */
export const MAX_DEPTH = 4096;

const tags = (names: string): ReadonlySet<string> => new Set(names.split(" "));
const BLOCKS = tags(
  "address article aside blockquote br caption dd details div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol option p pre section summary table tr ul",
);
const HEADINGS = tags("h1 h2 h3 h4 h5 h6");
const UNSEEN = tags("script style template svg noscript iframe");
const FURNITURE = tags("nav footer");
const FEED_TYPES = /^application\/(rss\+xml|atom\+xml|feed\+json)/i;

/** What a robots meta tag or an X-Robots-Tag header forbids. */
export function robotsDirectives(value: string): { noindex: boolean; nofollow: boolean } {
  return { noindex: /\b(noindex|none)\b/i.test(value), nofollow: /\b(nofollow|none)\b/i.test(value) };
}

/** Gathers a page from the parser's events, without building a tree. */
class PageReader implements Partial<Handler> {
  readonly #blocks: Block[] = [];
  readonly #links: Link[] = [];
  readonly #feeds: string[] = [];
  #title: string | undefined;
  #base: string | undefined;
  #canonical: string | undefined;
  #refresh: string | undefined;
  #robots = "";
  #text = "";
  #link: Link | undefined;
  #inTitle = false;
  #depth = 0;
  #unseen = 0;
  #headings = 0;
  #furniture = 0;

  onopentag(name: string, attributes: Record<string, string>): void {
    if (++this.#depth > MAX_DEPTH) throw new Refusal(`elements nested more than ${MAX_DEPTH} deep`, "too-large");
    if (name === "a" || name === "area") this.#openLink(attributes.href, attributes.rel);
    else if (BLOCKS.has(name)) this.#crossBlock(name, 1);
    else if (name === "td" || name === "th") this.#text += " ";
    else if (UNSEEN.has(name)) this.#unseen++;
    else if (name === "frame") this.#openLink(attributes.src, undefined);
    else if (name === "title") this.#inTitle = this.#unseen === 0;
    else if (name === "base") this.#base ??= attributes.href;
    else if (name === "meta") this.#readMeta(attributes);
    else if (name === "link") this.#readRelation(attributes);
  }

  onclosetag(name: string): void {
    this.#depth--;
    if (name === "a" || name === "area" || name === "frame") this.#link = undefined;
    else if (BLOCKS.has(name)) this.#crossBlock(name, -1);
    else if (UNSEEN.has(name)) this.#unseen--;
    else if (name === "title" && this.#inTitle) {
      this.#inTitle = false;
      this.#title ||= tidy(this.#text);
      this.#text = "";
    }
  }

  ontext(text: string): void {
    if (this.#unseen > 0) return;
    this.#text += text;
    if (this.#link) this.#link.text += text;
  }

  finish(url: string): Page {
    this.#endBlock();
    const base = URL.parse(this.#base ?? "", url)?.href ?? url;
    const resolved = new Map<string, string | undefined>();
    const resolve = (reference: string | undefined): string | undefined => {
      if (reference === undefined) return undefined;
      const target = reference.split("#", 1)[0]!;
      if (!resolved.has(target)) resolved.set(target, normaliseUrl(target, base));
      return resolved.get(target);
    };
    const { noindex, nofollow } = robotsDirectives(this.#robots);
    const links = (nofollow ? [] : this.#links).filter((link) => {
      link.url = resolve(link.url) ?? "";
      link.text = tidy(link.text);
      return link.url !== "";
    });
    return {
      title: this.#title || (this.#blocks.find((block) => block.heading)?.text ?? ""),
      blocks: this.#blocks,
      links,
      type: "other",
      canonical: resolve(this.#canonical),
      refresh: resolve(this.#refresh),
      feeds: this.#feeds.flatMap((feed) => resolve(feed) ?? []),
      noindex,
    };
  }

  #crossBlock(name: string, step: 1 | -1): void {
    this.#endBlock();
    if (HEADINGS.has(name)) this.#headings += step;
    else if (FURNITURE.has(name)) this.#furniture += step;
  }

  #endBlock(): void {
    if (this.#text === "") return;
    const text = tidy(this.#text);
    this.#text = "";
    if (text) this.#blocks.push({ text, heading: this.#headings > 0, main: this.#furniture === 0 });
  }

  #openLink(href: string | undefined, rel: string | undefined): void {
    this.#link = undefined;
    if (href === undefined || this.#links.length >= MAX_LINKS || (rel && /\bnofollow\b/i.test(rel))) return;
    this.#link = { url: href, text: "", block: this.#blocks.length };
    this.#links.push(this.#link);
  }

  #readMeta({ name = "", content = "", "http-equiv": header = "" }: Record<string, string>): void {
    if (/^(robots|vortal)$/i.test(name)) this.#robots += ` ${content}`;
    if (header.toLowerCase() === "refresh" && this.#unseen === 0) {
      this.#refresh ??= /^[\d.\s]*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(content)?.[1];
    }
  }

  #readRelation({ rel = "", href, type = "" }: Record<string, string>): void {
    if (/\bcanonical\b/i.test(rel)) this.#canonical ??= href;
    else if (href && /\balternate\b/i.test(rel) && FEED_TYPES.test(type)) this.#feeds.push(href);
  }
}

/** Throws a `Refusal` for a page past the limits. */
export function parseHtml(html: string, url: string): Page {
  const reader = new PageReader();
  new Parser(reader).end(html);
  return reader.finish(url);
}
