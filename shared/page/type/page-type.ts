import type { Segments } from "../main-text/segments.ts";
import type { Block, PageType } from "../page.ts";
import type { Signs } from "./signs.ts";
import { LEARNT_TYPES, logOddsOf } from "./softmax.ts";
import model from "./weights.json" with { type: "json" };

const LEAST_RESOURCE_LINKS = 15;

/** Whether a text is laid out as a paper: an abstract near its start, and references. */
function readsAsPaper(blocks: Block[]): boolean {
  return (
    blocks.some(
      ({ text }, at) => at <= blocks.length / 2 && text[0] === "A" && /^(Abstract|ABSTRACT)($|[.:—– ])/.test(text),
    ) && blocks.some(({ text }) => /^([\dIVX]+\.? )?(references|bibliography|literature cited)($| \[?1)/i.test(text))
  );
}

/** A document with no markup to speak for it is a paper or nothing in particular. */
export const typeOfText = (blocks: Block[]): PageType => (readsAsPaper(blocks) ? "paper" : "other");

/** What a page is by all of its signs, menus included. Papers and data sets were not among the pages learnt from. */
export function typeOf(signs: Signs, blocks: Block[]): PageType {
  if (signs.has("markup.paper")) return "paper";
  if (signs.has("markup.dataset")) return "resource";
  const odds = logOddsOf(signs, model.weights);
  const best = Math.max(...odds);
  const type = best > 0 ? LEARNT_TYPES[odds.indexOf(best)]! : "other";
  return type !== "shop" && readsAsPaper(blocks) ? "paper" : type;
}

/** Whether a page's main text is mostly links, as that of a directory or a table of contents is. */
export function isDirectory({ blocks, linked, links }: Segments): boolean {
  const unlinked = blocks.reduce((sum, { text, main }, at) => sum + (main ? text.length - 2 * linked[at]! : 0), 0);
  return unlinked < 0 && links.filter(({ block }) => blocks[block]?.main).length >= LEAST_RESOURCE_LINKS;
}
