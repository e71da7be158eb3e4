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

/** Long fractions would be most of a stored link. */
const rounded = (value: number): number => Math.round(value * 1000) / 1000;

/** A copy to store. It refers to no other link, and keeps what those beside it promise now. */
export function detached(link: LinkFeatures): LinkFeatures {
  const { words, text, places, sense, prominence, parents, siblings, neighbours, priority } = link;
  const [best] = siblings.toSorted((a, b) => meanOf(b) - meanOf(a));
  return {
    words,
    text,
    places,
    sense,
    prominence,
    parents,
    worth: rounded(link.worth),
    around: rounded(link.around),
    repeats: rounded(link.repeats),
    siblings: best ? [{ count: best.count, promise: rounded(best.promise) }] : [],
    priority,
    neighbours: neighbours && {
      links: neighbours.links.map((each) => ({ priority: rounded(each.priority) })),
      worth: rounded(neighbours.worth),
    },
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
