import { Hint } from "./hints.ts";
import { bestOf, holds, type Measures, type Span } from "./measures.ts";
import type { Region } from "./segments.ts";

/** A `main` element with less of the page's prose than this was put in the wrong place. */
const LEAST_MAIN_SHARE = 0.1;
/** A region with more of the content's prose than this is layout, whatever it is named. */
const WRAPPER_SHARE = 0.7;
const MENU_LINK_SHARE = 0.5;

/** The `main` element. Without one, the page from its first words that are not links. */
function frameOf(page: Measures): Span {
  const { blocks, linked } = page.segments;
  const main = bestOf(page.hinted(Hint.main), page.length);
  if (main && page.prose(main) >= page.openProse() * LEAST_MAIN_SHARE) return main;
  const start = blocks.findIndex(({ text, heading }, at) => heading || linked[at]! < text.length * MENU_LINK_SHARE);
  const rest = { start, end: blocks.length };
  return start > 0 && page.prose(rest) > page.length({ start: 0, end: start }) ? rest : page.whole;
}

/** Says which blocks are the content of any page: all but its menus. */
export function contentIn(page: Measures): (at: number) => boolean {
  const frame = frameOf(page);
  const isMenu = (region: Region): boolean => {
    if (holds(region, frame)) return false;
    const isLinks = page.linkShare(region) > MENU_LINK_SHARE;
    if (!(region.hints & Hint.navigation)) return isLinks;
    return (
      isLinks || page.prose(region) <= page.prose(frame) * WRAPPER_SHARE || page.length(region) < page.length(frame) / 2
    );
  };
  const inMenu = page.coverage(page.hinted(Hint.boilerplate).filter(isMenu));
  return (at) => at >= frame.start && at < frame.end && !inMenu[at];
}
