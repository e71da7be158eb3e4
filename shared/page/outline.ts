import { Refusal } from "../text/refusal.ts";
import { type Attributes, MAX_ATTRIBUTES } from "./attributes.ts";
import { dateOf } from "./date.ts";
import { decodeEntities, isBlank, type Visitor, walkElements } from "./elements.ts";
import { Hint, hintsOf } from "./hints.ts";
import { Notes } from "./notes.ts";
import { type Block, type Link, MAX_LINKS, tidy } from "./page.ts";
import type { Tag } from "./tags.ts";

/** An element that holds whole blocks: those from `start` up to `end`. */
export interface Region {
  start: number;
  end: number;
  hints: number;
}

/** A document as one pass over it leaves it, before anything is decided. */
export interface Outline {
  title: string;
  blocks: Block[];
  /** For each block, how many of its characters are in links. */
  linked: number[];
  /** Each comes after those within it. */
  regions: Region[];
  /** As written: not resolved yet. */
  links: Link[];
  notes: Notes;
  /** The hints of all its elements together. */
  hints: number;
  /** What its `time` elements say, and where. */
  times: { date: string; block: number }[];
}

/** The sign that a manual puts after each heading, as a link to it. */
const PERMALINK = /^[¶§#🔗\u200b\uf0c1]$/u;

class Outliner implements Visitor {
  readonly outline: Outline = {
    title: "",
    blocks: [],
    linked: [],
    regions: [],
    links: [],
    notes: new Notes(),
    hints: 0,
    times: [],
  };
  readonly #html: string;
  /** By depth, for the open elements. */
  readonly #starts: number[] = [];
  readonly #hints: number[] = [];
  /** The text of the block under way. */
  #text = "";
  #linked = 0;
  /** Of the inline elements that hold all of that text so far. */
  #blockHints = 0;
  #link: Link | undefined;
  #linkText: string | undefined;
  #textBeforeLink = "";
  #unseenText: "title" | "linked-data" | undefined;
  #unseen = 0;
  #headings = 0;
  #code = 0;

  constructor(html: string) {
    this.#html = html;
  }

  open(tag: Tag, depth: number, attributes: Attributes): void {
    if (attributes.count > MAX_ATTRIBUTES)
      throw new Refusal(`an element with over ${MAX_ATTRIBUTES} attributes`, "too-large");
    const { kind } = tag;
    if (kind === "note") this.#note(tag, attributes);
    if (kind === "unseen") this.#openUnseen(tag, attributes);
    if (this.#unseen > 0) return;
    const isBlock = kind === "block" || kind === "heading";
    if (isBlock) this.endBlock();
    if (kind === "heading") this.#headings++;
    else if (kind === "link") this.#openLink(tag, attributes);
    else if (kind === "cell" && this.#text !== "") this.#text += " ";
    // Within a line only words matter, and within code "comment" is a colour.
    const isHinted = this.#code === 0 && (this.#text === "" || kind === "cell" || kind === "note");
    const hints = isHinted ? hintsOf(tag, attributes) : 0;
    if (isHinted && attributes.count > 0) this.outline.notes.readMicrodata(attributes);
    if (kind === "code" || tag.name === "pre") this.#code++;
    this.outline.hints |= hints;
    this.#starts[depth] = this.#text === "" ? this.outline.blocks.length : ~this.outline.blocks.length;
    this.#hints[depth] = tag.name === "body" ? 0 : hints;
  }

  close(tag: Tag, depth: number): void {
    const { kind } = tag;
    if (this.#unseen > 0) {
      if (kind === "unseen") this.#unseen--;
      this.#unseenText = undefined;
      return;
    }
    const { blocks, regions } = this.outline;
    const began = this.#starts[depth]!;
    const start = began < 0 ? ~began + 1 : began;
    if (kind === "link") this.#closeLink();
    if (kind === "block" || kind === "heading" || (kind === "cell" && blocks.length > start)) this.endBlock();
    if (kind === "heading") this.#headings--;
    else if (kind === "code" || tag.name === "pre") this.#code--;
    const hints = this.#hints[depth]!;
    if (blocks.length > start + 1 || (blocks.length > start && hints !== 0))
      regions.push({ start, end: blocks.length, hints });
    else if (began === blocks.length && this.#text !== "") this.#blockHints |= hints;
  }

  text(start: number, end: number): void {
    if (this.#unseen > 0) {
      if (this.#unseenText === "title") this.outline.title ||= tidy(decodeEntities(this.#html.slice(start, end)));
      else if (this.#unseenText) this.outline.notes.readLinkedData(this.#html.slice(start, end));
      return;
    }
    const blank = isBlank(this.#html, start, end);
    if (blank && this.#text === "") return;
    const text = blank ? " " : decodeEntities(this.#html.slice(start, end));
    if (!blank) this.#blockHints = 0;
    this.#text += text;
    if (this.#linkText !== undefined) this.#linkText += text;
  }

  endBlock(): void {
    if (this.#text === "") return;
    this.#countLinkText();
    const { blocks, linked, regions } = this.outline;
    const text = tidy(this.#text);
    if (text !== "") {
      if (this.#blockHints !== 0)
        regions.push({ start: blocks.length, end: blocks.length + 1, hints: this.#blockHints });
      blocks.push({ text, heading: this.#headings > 0, main: true });
      linked.push(Math.min(this.#linked, text.length));
    }
    this.#text = this.#textBeforeLink = "";
    this.#linked = this.#blockHints = 0;
  }

  #openUnseen({ name }: Tag, attributes: Attributes): void {
    if (name === "title" && this.#unseen === 0) this.#unseenText = "title";
    else if (name === "script" && attributes.get("type")?.includes("ld+json")) this.#unseenText = "linked-data";
    this.#unseen++;
  }

  #note({ name }: Tag, attributes: Attributes): void {
    const { notes, times, blocks } = this.outline;
    if (name === "meta") notes.readMeta(attributes, this.#unseen === 0);
    else if (name === "link") notes.readRelation(attributes);
    else if (name === "base") notes.base ??= attributes.get("href");
    else if (name === "time") {
      const date = dateOf(attributes.get("datetime") ?? "");
      if (date) times.push({ date, block: blocks.length });
    }
  }

  #openLink({ name }: Tag, attributes: Attributes): void {
    this.#closeLink();
    const url = attributes.get(name === "frame" ? "src" : "href");
    if (url === undefined) return;
    const { links, blocks } = this.outline;
    this.#linkText = "";
    this.#textBeforeLink = this.#text;
    const rel = attributes.get("rel");
    if (links.length === MAX_LINKS || (rel && /\bnofollow\b/i.test(rel))) return;
    this.#link = { url, text: "", block: blocks.length };
    links.push(this.#link);
  }

  #closeLink(): void {
    if (this.#linkText === undefined) return;
    if (this.#linkText.length <= 2 && this.#link?.url.includes("#") && PERMALINK.test(this.#linkText)) {
      this.#text = this.#textBeforeLink;
      if (this.#headings > 0) this.outline.hints |= Hint.permalink;
    } else this.#countLinkText();
    this.#link = this.#linkText = undefined;
  }

  /** A link may run over several blocks. */
  #countLinkText(): void {
    if (!this.#linkText) return;
    const text = tidy(this.#linkText);
    this.#linkText = "";
    this.#linked += text.length;
    if (this.#link && text) this.#link.text += this.#link.text ? ` ${text}` : text;
  }
}

export function outlineOf(html: string): Outline {
  const outliner = new Outliner(html);
  walkElements(html, outliner);
  outliner.endBlock();
  return outliner.outline;
}
