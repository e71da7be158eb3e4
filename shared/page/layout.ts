import { type Element, isElement } from "./element.ts";
import { isBlock } from "./markup/tags.ts";

/** A paragraph, heading, list item or table row. */
export interface TextBlock {
  text: string;
  /** Where it starts in the layout's text. */
  start: number;
  /** The innermost block element around its start. */
  element: Element;
}

export interface LayoutOptions {
  /** Read as if they were empty. */
  omit?: ReadonlySet<Element>;
  showHidden?: boolean;
  /** One character, put wherever the texts of two elements touch. Raised digits are then left as they are. */
  boundary?: string;
  /** Keeps the lines of preformatted text, and a definition on the line of its term. */
  lines?: boolean;
  /** Gives the address that is written after a link. */
  targetOf?(href: string): string | undefined;
}

const NINE = 0x39;
/** Soft hyphens and zero-width spaces. */
const UNSEEN = /[\u00ad\u200b]/g;
const UNTIDY = /[^\S ]|[\u00ad\u200b]| {2}/;

const isSpace = (code: number): boolean => code <= 32 || (code >= 0xa0 && /\s/.test(String.fromCharCode(code)));
const collapse = (text: string): string =>
  UNTIDY.test(text)
    ? text
        .replace(UNSEEN, "")
        .replace(/\s{2,}|[^\S ]/g, " ")
        .trim()
    : text;

export const tidy = (text: string): string => collapse(text).trim();

/** The sign that a manual puts after each heading, as a link to it. */
const PERMALINK = /^[¶§#🔗\u200b\uf0c1]$/u;

export function isPermalink(element: Element): boolean {
  if (element.name !== "a") return false;
  const sign = element.children[0];
  if (typeof sign !== "string" || sign.length > 2 || element.children.length > 1) return false;
  return PERMALINK.test(sign) && (element.attribute("href")?.includes("#") ?? false);
}

const [RAISED, LOWERED] = ["⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"];
/** How shops name or style the cents that they set small beside a price. */
const CENTS = /cents?\b|decimal|fraction|\bsup(er)?\b/i;

/** The text that a reader sees in an element, and where each element within it stands in that text. */
export class Layout {
  /** A line for each block. */
  readonly text: string;
  readonly blocks: TextBlock[] = [];
  readonly #root: Element;
  readonly #options: LayoutOptions;
  /** By the element's index, counted from the root's. */
  readonly #starts: Int32Array;
  readonly #ends: Int32Array;
  #written = "";
  #lastRun = "";
  /** What goes before the next words. */
  #gap = "";

  constructor(root: Element, options: LayoutOptions) {
    this.#root = root;
    this.#options = options;
    this.#starts = new Int32Array(root.endIndex - root.index);
    this.#ends = new Int32Array(root.endIndex - root.index);
    if (!options.omit?.has(root)) this.#writeChildren(root, root, root.name === "pre");
    this.text = this.#written;
    this.#ends[0] = this.text.length;
    for (let at = this.blocks.length - 1, end = this.text.length; at >= 0; at--) {
      const block = this.blocks[at]!;
      block.text = this.text.slice(block.start, end);
      end = block.start - 1;
    }
  }

  /** Where its text starts. For an element with none, that is also where it ends. */
  startOf(element: Element): number {
    const start = this.#starts[element.index - this.#root.index]!;
    if (start === this.endOf(element)) return start;
    const first = this.text.charCodeAt(start);
    return first <= 32 || first === this.#options.boundary?.charCodeAt(0) ? start + 1 : start;
  }

  endOf(element: Element): number {
    return this.#ends[element.index - this.#root.index]!;
  }

  textOf(element: Element): string {
    return this.text.slice(this.startOf(element), this.endOf(element));
  }

  /** The innermost element around a character. */
  elementAt(offset: number): Element {
    const index = this.#root.index + countUpTo(this.#starts.length, (at) => this.#starts[at]! <= offset) - 1;
    let element = this.#root.elements[index]!;
    while (element !== this.#root && this.endOf(element) <= offset) element = element.parent!;
    return element;
  }

  /** The index of the block that holds a character, or that follows the end of a line. */
  blockAt(offset: number): number {
    const { blocks } = this;
    return countUpTo(blocks.length, (at) => blocks[at]!.start + blocks[at]!.text.length <= offset);
  }

  #writeChildren(parent: Element, block: Element, isPreformatted: boolean): void {
    const { omit, showHidden, lines, targetOf } = this.#options;
    for (let place = 0; place < parent.children.length; place++) {
      const child = parent.children[place]!;
      if (!isElement(child)) {
        if (isPreformatted && lines) this.#writeLines(child, parent, block);
        else this.#write(child, parent, block);
        continue;
      }
      const at = child.index - this.#root.index;
      const isShown = child.tag.kind !== "unseen" && (showHidden || !child.hidden) && !isPermalink(child);
      if (isShown) this.#cross(child);
      this.#starts[at] = this.#written.length;
      if (isShown && !(omit?.size && omit.has(child))) {
        this.#writeChildren(child, isBlock(child.tag) ? child : block, isPreformatted || child.name === "pre");
      } else {
        this.#starts.fill(this.#written.length, at, at + child.endIndex - child.index);
        this.#ends.fill(this.#written.length, at, at + child.endIndex - child.index);
      }
      this.#ends[at] = this.#written.length;
      if (isShown) this.#cross(child, true);
      // A cell of several lines is a column of the page, and the next does not go on with its last line.
      if (child.tag.kind === "cell" && !lines && (this.blocks.at(-1)?.start ?? 0) > this.#starts[at]! + 1)
        this.#gap = "\n";
    }
    const href = targetOf && parent.name === "a" ? parent.attribute("href") : undefined;
    const target = href && targetOf!(href);
    if (target) this.#write(` (${target})`, parent, block);
  }

  #cross({ tag }: Element, isEnd = false): void {
    const { lines, boundary = "" } = this.#options;
    if (lines && tag.name === "dd" && !isEnd)
      this.#gap = /^d[td]$/.test(this.blocks.at(-1)?.element.name ?? "") ? " " : "\n";
    else if (isBlock(tag)) this.#gap = "\n";
    else if (this.#gap !== "\n") this.#gap = tag.kind === "cell" ? " " : this.#gap || boundary;
  }

  #writeLines(text: string, parent: Element, block: Element): void {
    for (const [at, line] of text.split(/\r\n?|\n/).entries()) {
      if (at > 0) this.#gap = "\n";
      this.#write(line, parent, block);
    }
  }

  #write(text: string, parent: Element, block: Element): void {
    let start = 0;
    let end = text.length;
    while (start < end && isSpace(text.charCodeAt(start))) start++;
    while (start < end && isSpace(text.charCodeAt(end - 1))) end--;
    if (start > 0 && this.#gap !== "\n") this.#gap = " ";
    if (start === end) return;
    let run = collapse(text.slice(start, end));
    if (run === "") return;
    if (this.#written === "" || this.#gap === "\n") {
      if (this.#written !== "") this.#written += "\n";
      this.blocks.push({ text: "", start: this.#written.length, element: block });
    } else if (this.#gap !== "") this.#written += this.#gap;
    if (run.charCodeAt(0) <= NINE && parent.tag.kind === "inline") run = this.#inScript(run, parent);
    this.#written += run;
    this.#lastRun = run;
    this.#gap = end < text.length ? " " : "";
  }

  /** Digits that are set apart by their size must not run into a number before them: 68⁵⁰ is not 6850. */
  #inScript(run: string, parent: Element): string {
    if (this.#options.boundary || !/^\d/.test(run)) return run;
    const touchesDigit = this.#gap === "" && /\d$/.test(this.#lastRun);
    const rewrite = (digits: string): string =>
      run.replace(/^\d+(?:[, ]+\d+)*/, (number) =>
        number.replace(/\D/g, "").replace(/\d/g, (it) => digits[Number(it)]!),
      );
    // Only the elements that open with this run, and not the one that was asked for.
    for (let it = parent; it !== this.#root && it.tag.kind === "inline"; it = it.parent!) {
      if (this.#starts[it.index - this.#root.index]! + this.#gap.length < this.#written.length) break;
      if (it.name === "sup" && (touchesDigit || /^[\d, ]+$/.test(run))) return rewrite(RAISED);
      if (!touchesDigit) continue;
      if (it.name === "sub") return rewrite(LOWERED);
      if (it.name === "small" || CENTS.test(`${it.attribute("class")} ${it.attribute("style")}`))
        return rewrite(RAISED);
    }
    return run;
  }
}

/** How many of the first `length` places pass a test that no place passes once one has failed. */
function countUpTo(length: number, passes: (at: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The element itself is read even if it is hidden, or is a title or a script. */
export const layOut = (root: Element, options: LayoutOptions = {}): Layout => new Layout(root, options);

/** An element's visible text, as a watch compares it: a line for each block, table row or line of code. */
export const textOf = (element: Element, omit?: ReadonlySet<Element>): string =>
  layOut(element, { omit, lines: true }).text;
