import type { LinkFeatures } from "./link-features.ts";

const MOST_PAGES = 8;
/** On each side. */
const NEIGHBOURS = 2;

/** `links` are those of one page's main text in order, and `worth` is the page's. */
export function joinSiblings(links: LinkFeatures[], worth: number): void {
  const siblings = { count: links.length, promise: 0 };
  links.forEach((link, at) => {
    siblings.promise += link.priority;
    if (link.siblings.length < MOST_PAGES) link.siblings.push(siblings);
    if (worth < (link.neighbours?.worth ?? 0)) return;
    const near = links.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1);
    link.neighbours = { links: near.filter((each) => each !== link), worth };
  });
}

export function setPriority(link: LinkFeatures, priority: number): void {
  for (const siblings of link.siblings) siblings.promise += priority - link.priority;
  link.priority = priority;
}

/** A copy that refers to no other link, and keeps what those beside it promise now. */
export function detached(link: LinkFeatures): LinkFeatures {
  const { siblings, neighbours } = link;
  const best = siblings.find((each) => meanOf(each) === promiseBeside(link).siblings);
  return {
    ...link,
    siblings: best ? [{ ...best }] : [],
    neighbours: neighbours && { ...neighbours, links: neighbours.links.map(({ priority }) => ({ priority })) },
  };
}

const meanOf = ({ promise, count }: LinkFeatures["siblings"][number]): number => promise / (count + 3);

/** The mean promise of a link's siblings, on the page where it is highest, and of its neighbours. */
export function promiseBeside({ siblings, neighbours }: LinkFeatures): { siblings: number; neighbours: number } {
  const near = neighbours?.links ?? [];
  return {
    siblings: siblings.reduce((best, each) => Math.max(best, meanOf(each)), 0),
    neighbours: near.reduce((sum, { priority }) => sum + priority, 0) / (near.length + 1),
  };
}
