import type { Element } from "../../../page/element.ts";
import { Layout } from "../../../page/layout.ts";
import { SEAM, withPlainDigits } from "../../../text/number.ts";

/** A page's text with hidden parts too, since scripts often show them, and with each cell and button on a line. */
export class PageText {
  readonly text: string;
  /** In order, without those inside scripts, templates and drawings. */
  readonly elements: Element[] = [];
  readonly #layout: Layout;

  constructor(root: Element, omit?: ReadonlySet<Element>) {
    this.#layout = new Layout(root, { boundary: SEAM, showHidden: true, omit });
    const cellEdges = new Set<number>();
    for (let index = root.index + 1; index < root.endIndex; ) {
      const element = root.elements[index]!;
      index = element.tag.kind === "unseen" ? element.endIndex : index + 1;
      this.elements.push(element);
      if (element.tag.kind === "cell" && this.sizeOf(element) > 0)
        cellEdges.add(this.startOf(element) - 1).add(this.endOf(element));
    }
    this.text = withPlainDigits(this.#layout.text).replace(/ /g, (space, at) => (cellEdges.has(at) ? "\n" : space));
  }

  startOf(element: Element): number {
    return this.#layout.startOf(element);
  }

  endOf(element: Element): number {
    return this.#layout.endOf(element);
  }

  sizeOf(element: Element): number {
    return this.endOf(element) - this.startOf(element);
  }

  holds(element: Element, offset: number): boolean {
    return this.startOf(element) <= offset && offset < this.endOf(element);
  }

  /** The innermost element around a character. */
  elementAt(offset: number): Element {
    return this.#layout.elementAt(offset);
  }

  /** On one line, with no seams. */
  textOf(element: Element): string {
    return this.text
      .slice(this.startOf(element), this.endOf(element))
      .replaceAll(SEAM, "")
      .replaceAll("\n", " ")
      .trim();
  }

  /** An element and those around it, from the inside out, as far as they hold no more text than `longest`. */
  ancestry(element: Element | undefined, longest = Number.POSITIVE_INFINITY): Element[] {
    const found: Element[] = [];
    for (let step = element; step?.parent && this.sizeOf(step) <= longest; step = step.parent) found.push(step);
    return found;
  }

  /** The smallest element around `element` that also holds `offset`. */
  around(element: Element, offset: number): Element {
    let step = element;
    while (step.parent && !this.holds(step, offset)) step = step.parent;
    return step;
  }

  /** The lines between two offsets, with where each starts. */
  *lines(from = 0, to = this.text.length): Generator<{ line: string; start: number }> {
    let start = from;
    for (const line of this.text.slice(from, to).split("\n")) {
      yield { line: line.replaceAll(SEAM, " "), start };
      start += line.length + 1;
    }
  }
}
