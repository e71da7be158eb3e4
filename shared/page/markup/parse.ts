import type { Tree } from "../document.ts";
import { HTML_TAGS, type Tag } from "./tags.ts";
import { type TokenHandler, tokenize } from "./tokens.ts";
import { TreeBuilder } from "./tree-builder.ts";

/** A new row or item ends the last through this many inline elements that were left open, such as `font`. */
const MOST_LEFT_OPEN = 8;

const SVG = HTML_TAGS.get("svg")!;

/**
 * Balances the tags that the tokeniser finds. htmlparser2's own parser does this too, but takes quadratic time on stray
 * end tags, and nests each row of an old page that leaves `font` open inside the one before.
 */
class TagBalancer implements TokenHandler {
  readonly tree: TreeBuilder;
  /** Whether each element so far has ended at its own end tag. */
  isWellNested = true;
  readonly #xml: boolean;
  /** By tag id. With it, an end tag that matches nothing costs no search. */
  readonly #openCounts: number[] = new Array(HTML_TAGS.size).fill(0);

  constructor(xml: boolean) {
    this.tree = new TreeBuilder(xml);
    this.#xml = xml;
  }

  startTag(name: string, attributes: readonly string[], isSelfClosing: boolean): void {
    const tag = this.tree.tagNamed(name);
    if (tag.ends.length > 0) this.#closeEndedBy(tag);
    this.tree.open(tag, attributes);
    this.#openCounts[tag.id] = (this.#openCounts[tag.id] ?? 0) + 1;
    if (tag.isVoid || (isSelfClosing && (this.#xml || this.isInDrawing()))) this.#close();
  }

  endTag(name: string): void {
    if (name === this.tree.current.name) return void this.#close();
    this.isWellNested = false;
    const tag = this.tree.tagNamed(name);
    if (this.#openCounts[tag.id]) while (this.#close() !== tag);
    else if (!this.#xml && (name === "p" || name === "br")) this.startTag("br", [], true);
  }

  text(text: string): void {
    this.tree.text(text);
  }

  isInDrawing(): boolean {
    return this.#openCounts[SVG.id]! > 0;
  }

  #closeEndedBy({ ends }: Tag): void {
    for (let open = this.tree.current, passed = 0; passed < MOST_LEFT_OPEN; open = open.parent!) {
      if (ends.includes(open.tag)) {
        this.isWellNested = false;
        while (this.tree.current !== open.parent) this.#close();
      } else if (open.tag.kind !== "inline" || open.name === "a") return;
      else passed++;
    }
  }

  #close(): Tag {
    const { tag } = this.tree.current;
    this.#openCounts[tag.id]!--;
    this.tree.close();
    return tag;
  }
}

/** The elements as they are written, in linear time. Throws a `Refusal` for markup past the limits. */
export function parseMarkup(source: string, xml: boolean): Tree & { isWellNested: boolean } {
  const balancer = new TagBalancer(xml);
  tokenize(source, xml, balancer);
  return { ...balancer.tree.finish(), isWellNested: balancer.isWellNested };
}
