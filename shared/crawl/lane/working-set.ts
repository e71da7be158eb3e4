/** What a lane holds in memory, whatever the size of its crawl. Tests make it tiny. */
export const WORKING_SET = {
  /** The best waiting links, which stay at a checkpoint. A focused crawl chooses among half as many. */
  links: 10_000,
  /** How many records may wait to be fetched that were recalled from chunks. */
  recalled: 20_000,
  /** The records of one chunk: about 100 KB of pages, which is what it costs to read one of them. */
  chunk: 256,
  /** A turn ends with a checkpoint if its journal weighs more than this, which takes a third of a second to replay. */
  tail: 2000,
  /** At this weight fetching waits for a checkpoint. It is about 100 MB. */
  full: 20_000,
  /** How many of a site's other pages are recalled to tell whether it is down. */
  witnesses: 256,
};

/** What each thing in a journal weighs, by about the memory that it takes. Any other event weighs 1. */
export const WEIGHTS = { link: 0.2, rankedLink: 0.4, mention: 0.01, recalledPage: 0.5 };

/** Of what is remembered about traps, session ids, anchors and sites, a checkpoint keeps this many of each. */
export const REMEMBERED = 5000;

export const latest = <T>(items: Iterable<T>): T[] => [...items].slice(-REMEMBERED);
