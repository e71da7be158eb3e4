import { ENTRY_LEVEL, type Section } from "./sections.ts";

/** A stretch of a page's main text, from a heading or an entry up to the next passage. */
export interface Passage {
  start: number;
  /** How many of its first characters are its heading. 0 where a section goes on after those within it. */
  heading: number;
  /** For one that has no heading in the text, such as a page of a PDF. */
  title?: string;
  anchor?: string;
  /** The place of the passage that heads the section around it. */
  parent?: number;
  isEntry?: true;
}

type Block = { text: string; main: boolean };

/** Where each block starts in the main text, or would if it were part of it; then where that text ends. */
export function offsetsOf(blocks: Block[]): number[] {
  const offsets = [0];
  for (const { text, main } of blocks) offsets.push(offsets.at(-1)! + (main ? text.length + 1 : 0));
  return offsets;
}

/** Cuts the main text where a section starts or ends. What comes before the first section is no passage. */
export function passagesOf(blocks: Block[], sections: Section[]): Passage[] {
  const offsets = offsetsOf(blocks);
  const passages: Passage[] = [];
  const open: { place: number; end: number }[] = [];
  const closeUpTo = (limit: number): void => {
    while (open.length > 0 && open.at(-1)!.end <= limit) {
      const { end } = open.pop()!;
      const outer = open.at(-1);
      if (end < Math.min(limit, outer?.end ?? limit)) {
        passages.push({ start: end, heading: 0, anchor: outer && passages[outer.place]!.anchor, parent: outer?.place });
      }
    }
  };
  for (const { level, title, anchor, ...span } of sections) {
    const [start, end] = [offsets[span.start]!, offsets[span.end]!];
    const first = blocks[span.start];
    const isWritten =
      first !== undefined && (title.startsWith(first.text) || (level === ENTRY_LEVEL && first.text.startsWith(title)));
    if (start >= end || (isWritten && !first.main) || start === passages.at(-1)?.start) continue;
    closeUpTo(start);
    const passage: Passage = { start, heading: 0, anchor, parent: open.at(-1)?.place };
    if (isWritten) passage.heading = Math.min(title.length, end - start - 1);
    else passage.title = title;
    if (level === ENTRY_LEVEL) passage.isEntry = true;
    open.push({ place: passages.push(passage) - 1, end });
  }
  closeUpTo(offsets.at(-1)!);
  return passages;
}

export const headingOf = (text: string, { start, heading }: Passage): string =>
  text.slice(start, start + heading).replaceAll("\n", " ");
