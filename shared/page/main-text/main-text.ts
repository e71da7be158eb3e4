import type { PageType } from "../page.ts";
import { contentIn } from "./content.ts";
import { likelyContentIn } from "./likely.ts";
import type { Measures } from "./measures.ts";
import { storiesAfterOwn, storyIn } from "./story.ts";

/** What is known of a page before its main text is. */
export interface Traits {
  type: PageType;
  title: string;
  isCluttered: boolean;
}

/** Manuals and plain pages say much in lists, tables and code, so they lose only their menus. */
function readingOf(page: Measures, { type, title, isCluttered }: Traits): (at: number) => boolean {
  if (type === "docs") return contentIn(page);
  if (isCluttered || type === "forum")
    return (type === "news" && storyIn(page, title)) || likelyContentIn(page, type, title);
  const isContent = contentIn(page);
  const inLaterStory = page.coverage(storiesAfterOwn(page, title));
  return (at) => isContent(at) && !inLaterStory[at];
}

/** Sets `main` on each block. A page with nothing but menus keeps them all, and so stays findable. */
export function markMainText(page: Measures, traits: Traits): void {
  const { blocks } = page.segments;
  const isContent = readingOf(page, traits);
  let isFound = false;
  for (let at = 0; at < blocks.length; at++) {
    blocks[at]!.main = !page.hidden[at] && isContent(at);
    isFound ||= blocks[at]!.main;
  }
  if (isFound) return;
  const isAllHidden = blocks.every((_, at) => page.hidden[at]);
  for (const [at, block] of blocks.entries()) block.main = isAllHidden || !page.hidden[at];
}
