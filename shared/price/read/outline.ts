import { Attributes } from "../../page/attributes.ts";
import { decodeEntities, isBlank, walkElements } from "../../page/elements.ts";
import { SEAM, withPlainDigits } from "../../text/number.ts";

export interface Box {
  tag: string;
  attributes: Attributes;
  parent: Box | undefined;
  /** Its part of the outline's text. */
  start: number;
  end: number;
  /** Kept by `namesOf`. */
  names?: string;
}

/** A page as one text, a line for each block, and its elements as ranges of that text. */
export class Outline {
  readonly text: string;
  /** In the order in which they open. */
  readonly boxes: Box[] = [];
  readonly #runStarts: number[] = [];
  readonly #runBoxes: Box[] = [];

  constructor(html: string) {
    const pieces: string[] = [];
    let length = 0;
    let open: Box = { tag: "", attributes: new Attributes(""), parent: undefined, start: 0, end: 0, names: "" };
    let gap = "";
    const cross = (tag: string): void => {
      if (gap !== "\n") gap = INLINE.has(tag) ? gap || SEAM : "\n";
    };
    walkElements(html, {
      open: ({ name }, _, attributes) => {
        cross(name);
        open = { tag: name, attributes: attributes.copy(), parent: open, start: length, end: length, names: undefined };
        this.boxes.push(open);
      },
      close: ({ name }) => {
        cross(name);
        open.end = length;
        open = open.parent ?? open;
      },
      text: (start, end) => {
        if (gap === "\n" && isBlank(html, start, end)) return;
        const raw = decodeEntities(html.slice(start, end));
        const words = raw.trim();
        if (gap !== "\n" && words[0] !== raw[0]) gap = " ";
        if (words === "") return;
        const piece = gap + (SPACES.test(words) ? words.replace(/\s+/g, " ") : words);
        this.#runStarts.push(length);
        this.#runBoxes.push(open);
        pieces.push(piece);
        length += piece.length;
        gap = words.at(-1) === raw.at(-1) ? "" : " ";
      },
    });
    this.text = withPlainDigits(pieces.join(""));
    open.end = length;
  }

  /** The innermost element around a character. */
  boxAt(offset: number): Box {
    let [low, high] = [0, this.#runStarts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#runStarts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return this.#runBoxes[low]!;
  }

  textOf({ start, end }: Pick<Box, "start" | "end">): string {
    return this.text.slice(start, end).replaceAll(SEAM, "").replaceAll("\n", " ").trim();
  }
}

const INLINE = new Set(
  "a abbr b bdi big data del em font i img ins label link mark meta s small span strike strong sub sup u".split(" "),
);
const SPACES = /\s\s|[^\S ]/;

export const sizeOf = ({ start, end }: Box): number => end - start;

export const holds = ({ start, end }: Box, offset: number): boolean => start <= offset && offset < end;

/** An element and those around it, from the inside out, as far as they hold no more text than `longest`. */
export function lineage(box: Box | undefined, longest = Number.POSITIVE_INFINITY): Box[] {
  const boxes: Box[] = [];
  for (let step = box; step?.parent && sizeOf(step) <= longest; step = step.parent) boxes.push(step);
  return boxes;
}

/** The smallest element around `box` that also holds `offset`. */
export function around(box: Box, offset: number): Box {
  let step = box;
  while (step.parent && !holds(step, offset)) step = step.parent;
  return step;
}

const NAMING = "class id itemprop data-testid data-test data-test-id data-qa data-price-type".split(" ");

/** What its authors call an element, as words in lower case: "oldPrice" and "old-price" are both "old price". */
export function namesOf(box: Box): string {
  if (box.names === undefined) {
    let given = "";
    for (const name of NAMING) {
      const value = box.attributes.get(name);
      if (value) given += ` ${value}`;
    }
    const lower = given.toLowerCase();
    const split = lower === given ? lower : given.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
    box.names = split.replace(/[-_]+/g, " ");
  }
  return box.names;
}

export function isHidden({ attributes }: Box): boolean {
  const [style, classes] = [attributes.get("style"), attributes.get("class")];
  if (attributes.get("hidden") !== undefined || (style && /display:\s*none|visibility:\s*hidden/i.test(style)))
    return true;
  // "d-none d-md-block" hides on phones only.
  return (
    classes !== undefined &&
    /(^|\s)(\w{1,3}-|is-)?(hidden|hide|d-none)(\s|$)/.test(classes) &&
    !/(md|lg|sm)[-:](block|flex|inline)/.test(classes)
  );
}

/** A short selector that tells a person which element is meant. */
export function describeBox({ tag, attributes }: Box): string {
  const classes = attributes.get("class")?.trim().split(/\s+/).slice(0, 2).join(".");
  const id = attributes.get("id");
  return (tag + (id ? `#${id}` : classes ? `.${classes}` : "")).slice(0, 100);
}
